//! A toolbox mounted in `async-openai`, which keeps the HTTP and the message types.

use std::error::Error;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionMessageToolCalls, ChatCompletionRequestAssistantMessage, ChatCompletionRequestToolMessage,
    ChatCompletionRequestUserMessage, ChatCompletionTools, CreateChatCompletionRequest, FinishReason,
};
use toolschema::{Call, Toolbox, impl_tool, toolbox};

const MOST_TURNS: usize = 8;

impl_tool! {
    /// Adds two numbers.
    struct Add { a: i32, b: i32 }
}

async fn add(Add { a, b }: Add) -> i64 {
    i64::from(a) + i64::from(b)
}

toolbox! { struct Calculator { add } }

fn tools() -> serde_json::Result<Vec<ChatCompletionTools>> {
    serde_json::from_str(Calculator::OPENAI_STRICT_TOOLS)
}

/// Runs a call. An invalid one gets its errors as its result, so that the model can correct it.
async fn run(call: &ChatCompletionMessageToolCalls) -> ChatCompletionRequestToolMessage {
    let (id, name, arguments) = match call {
        ChatCompletionMessageToolCalls::Function(call) => {
            (&call.id, &call.function.name, &call.function.arguments)
        }
        ChatCompletionMessageToolCalls::Custom(call) => {
            (&call.id, &call.custom_tool.name, &call.custom_tool.input)
        }
    };
    let outcome = Calculator::call_async((), Call::new(name, arguments)).await;
    ChatCompletionRequestToolMessage { tool_call_id: id.clone(), content: outcome.into_string().into() }
}

/// Asks `model` a question, and runs its calls until it answers.
pub async fn ask(
    client: &Client<OpenAIConfig>,
    model: &str,
    question: &str,
) -> Result<String, Box<dyn Error>> {
    let mut request = CreateChatCompletionRequest {
        model: model.into(),
        messages: vec![ChatCompletionRequestUserMessage::from(question).into()],
        tools: Some(tools()?),
        ..Default::default()
    };
    for _ in 0..MOST_TURNS {
        let choice = client.chat().create(request.clone()).await?.choices.pop().ok_or("no choices")?;
        // Calls from a truncated or filtered reply must not run.
        if !matches!(choice.finish_reason, Some(FinishReason::Stop | FinishReason::ToolCalls)) {
            return Err(format!("the reply is unfinished: {:?}", choice.finish_reason).into());
        }
        let Some(calls) = choice.message.tool_calls.filter(|calls| !calls.is_empty()) else {
            return Ok(choice.message.content.or(choice.message.refusal).unwrap_or_default());
        };
        let content = choice.message.content.map(Into::into);
        let turn = ChatCompletionRequestAssistantMessage {
            content,
            tool_calls: Some(calls.clone()),
            ..Default::default()
        };
        request.messages.push(turn.into());
        for call in &calls {
            request.messages.push(run(call).await.into());
        }
    }
    Err(format!("no answer after {MOST_TURNS} turns").into())
}
