//! The retry loop: ask, extract, and ask again with the errors.

mod exchange;
mod model;
mod outcome;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt::{self, Display};

use toolschema::DecodeOwned;

pub use self::exchange::{Exchange, Message, Progress};
pub use self::model::{AsyncModel, IntoReply, Model, Reply};
pub use self::outcome::{Attempt, EnforceError, Enforced};
use crate::extract::Target;
use crate::{ExtractOptions, Validator, Value};

type Check<'a, T> = Box<dyn Fn(&T) -> Result<(), String> + Send + Sync + 'a>;
type AnyError = Box<dyn Error + Send + Sync>;

/// Asks `model` for a `T`, and asks again with the errors until a reply fits, three times at most.
///
/// The model is a closure from the prompt to the reply's text, a [`Reply`], or a `Result` of either. Its error is
/// boxed here; [`Enforcer::run`] keeps its type. Ask for an `Option<T>` if the task may have no answer.
///
/// ```
/// let mut replies = ["It is 300.", "[300]", "[30]"].into_iter();
/// let outcome = toolschema_ext::enforce::<Vec<u8>>("List the ages.", |_prompt| replies.next().unwrap())?;
/// assert_eq!((outcome.value, outcome.attempts), (vec![30], 3));
/// # Ok::<(), toolschema_ext::EnforceError>(())
/// ```
pub fn enforce<T: DecodeOwned>(
    prompt: &str,
    model: impl Model<Answer: IntoReply<Error: Into<AnyError>>>,
) -> Result<Enforced<T>, EnforceError> {
    Enforcer::new().run(prompt, model).map_err(EnforceError::boxed)
}

/// [`enforce`] for a closure that returns a future, on any executor. It is `Send` if the model and `T` are.
///
/// A client that must be borrowed mutably across an `await` can drive an [`Exchange`].
pub async fn enforce_async<T: DecodeOwned>(
    prompt: &str,
    model: impl AsyncModel<Answer: IntoReply<Error: Into<AnyError>>>,
) -> Result<Enforced<T>, EnforceError> {
    Enforcer::new().run_async(prompt, model).await.map_err(EnforceError::boxed)
}

/// The retry loop with its settings, for any number of tasks.
///
/// ```
/// use toolschema_ext::Enforcer;
///
/// let enforcer = Enforcer::<[u8; 2]>::new()
///     .attempts(2)
///     .check(|[from, to]| if from < to { Ok(()) } else { Err("the hours are in the wrong order") });
/// let error = enforcer.run("When is the shop open?", |_prompt| "[17, 9]").unwrap_err();
/// assert_eq!(error.attempts()[1].error.to_string(), "the hours are in the wrong order");
/// ```
#[must_use]
pub struct Enforcer<'a, T> {
    target: Target<'a, T>,
    instructions: String,
    instructions_first: bool,
    /// Whether `null` is an answer.
    takes_null: bool,
    options: ExtractOptions,
    attempts: usize,
    checks: Vec<Check<'a, T>>,
}

impl<T: DecodeOwned> Enforcer<'_, T> {
    /// The loop for a declared type. For a schema that arrives at run time, see [`Validator::enforcer`].
    pub fn new() -> Self {
        Self::with_target(Target::declared())
    }
}

impl<T: DecodeOwned> Default for Enforcer<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, T> Enforcer<'a, T> {
    fn with_target(target: Target<'a, T>) -> Self {
        let options = ExtractOptions::new();
        let takes_null = target.extract("null", options).is_ok();
        let instructions = crate::prompt::instructions(target.source);
        Self {
            target,
            instructions,
            instructions_first: false,
            takes_null,
            options,
            attempts: 3,
            checks: Vec::new(),
        }
    }

    /// How many times the model is asked at most: 3 by default, and never less than once.
    pub fn attempts(self, attempts: usize) -> Self {
        Self { attempts, ..self }
    }

    /// What is forgiven in a reply.
    pub fn options(self, options: ExtractOptions) -> Self {
        Self { options, ..self }
    }

    /// Text to send after each task in place of [`schema_to_prompt`](crate::schema_to_prompt)'s. It may be empty.
    pub fn instructions(self, instructions: impl Into<String>) -> Self {
        Self { instructions: instructions.into(), ..self }
    }

    /// Sends the instructions before each task. Very small models then copy less from them, and a provider can
    /// cache them as a prefix.
    pub fn instructions_first(self, instructions_first: bool) -> Self {
        Self { instructions_first, ..self }
    }

    /// Adds a check on a value that fits the schema. Its message goes to the model.
    pub fn check<E: Display>(mut self, check: impl Fn(&T) -> Result<(), E> + Send + Sync + 'a) -> Self {
        self.checks.push(Box::new(move |value| check(value).map_err(|message| message.to_string())));
        self
    }

    /// Starts a task that the caller drives, with prompts or with chat messages.
    pub fn start(&self, task: &str) -> Exchange<'_, T> {
        Exchange::new(self, task)
    }

    /// Runs the loop around a closure. An error from the closure ends it at once.
    pub fn run<R: IntoReply>(
        &self,
        task: &str,
        mut model: impl FnMut(&str) -> R,
    ) -> Result<Enforced<T>, EnforceError<R::Error>> {
        let mut exchange = self.start(task);
        loop {
            let reply = model(&exchange.prompt());
            match exchange.receive(reply) {
                Progress::Retry(next) => exchange = next,
                Progress::Done(result) => return result,
            }
        }
    }

    /// [`run`](Self::run) for a closure that returns a future.
    pub async fn run_async<R: IntoReply, F: Future<Output = R>>(
        &self,
        task: &str,
        mut model: impl FnMut(String) -> F,
    ) -> Result<Enforced<T>, EnforceError<R::Error>> {
        let mut exchange = self.start(task);
        loop {
            let reply = model(exchange.prompt()).await;
            match exchange.receive(reply) {
                Progress::Retry(next) => exchange = next,
                Progress::Done(result) => return result,
            }
        }
    }
}

impl<T> fmt::Debug for Enforcer<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Enforcer");
        fields.field("attempts", &self.attempts).field("options", &self.options).finish_non_exhaustive()
    }
}

impl Validator {
    /// The retry loop for this schema, with settings, async and chat messages.
    pub fn enforcer(&self) -> Enforcer<'_, Value> {
        Enforcer::with_target(Target::compiled(self))
    }

    /// Asks `model` for a value that fits this schema, as [`enforce`] does for a declared type.
    pub fn enforce<R: IntoReply>(
        &self,
        prompt: &str,
        model: impl FnMut(&str) -> R,
    ) -> Result<Enforced<Value>, EnforceError<R::Error>> {
        self.enforcer().run(prompt, model)
    }
}
