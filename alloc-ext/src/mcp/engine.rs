//! A server and its state, with the toolbox's type erased so that the transports are compiled once.

use std::boxed::Box;
use std::pin::pin;
use std::string::String;
use std::sync::Mutex;

use toolschema::Toolbox;

use super::{Caller, Request, Response, Server, lock};

/// Appends the reply to a request, if it has one. The function is told when an async handler has to wait.
type Respond = dyn Fn(&Request<'_>, &Caller, &dyn Fn(), &mut String) + Send + Sync;

pub struct Engine {
    pub(super) respond: Box<Respond>,
    /// Whether calls must take turns.
    pub(super) is_exclusive: bool,
}

/// The states that a [`Service`](super::Service) can give to calls: none; `&S` if `S` is `Send` and `Sync`, to many
/// at once; `&mut S` if `S` is `Send`, to one at a time.
#[diagnostic::on_unimplemented(
    message = "a server's calls run on several threads, so its state `{Data}` must be `Send`, and also `Sync` if it is shared",
    note = "use `Arc` for `Rc`, and a `Mutex` or `(state: &mut S)` for `RefCell`"
)]
pub trait Access<Data> {
    #[doc(hidden)]
    fn engine<T: Toolbox<Data = Data, Context: From<Caller>>>(server: Server<T>, data: Data) -> Engine;
}

impl Access<()> for () {
    fn engine<T: Toolbox<Data = (), Context: From<Caller>>>(server: Server<T>, (): ()) -> Engine {
        <&()>::engine(server, ())
    }
}

impl<S: Send + Sync + 'static> Access<S> for &S {
    fn engine<T: Toolbox<Data = S, Context: From<Caller>>>(server: Server<T>, data: S) -> Engine {
        let respond: Box<Respond> = Box::new(move |request, caller, waiting, reply| {
            let context = caller.clone().into();
            if let Some(state) = T::share(&data) {
                append(
                    caller.block_on(pin!(server.respond_async(state, &context, request)), waiting).flatten(),
                    reply,
                );
            }
        });
        Engine { respond, is_exclusive: false }
    }
}

impl<S: Send + 'static> Access<S> for &mut S {
    fn engine<T: Toolbox<Data = S, Context: From<Caller>>>(server: Server<T>, data: S) -> Engine {
        let data = Mutex::new(data);
        let respond: Box<Respond> = Box::new(move |request, caller, waiting, reply| {
            let context = caller.clone().into();
            if request.call().is_none() {
                return append(server.answer(&context, request), reply);
            }
            let mut data = lock(&data);
            let call = pin!(server.respond_async(T::lend(&mut data), &context, request));
            append(caller.block_on(call, waiting).flatten(), reply);
        });
        Engine { respond, is_exclusive: true }
    }
}

pub(super) fn append(response: Option<Response<'_>>, reply: &mut String) {
    reply.extend(response.iter().flat_map(Response::chunks));
}
