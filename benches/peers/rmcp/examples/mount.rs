//! Mounts a toolbox in an rmcp server, for when you also need its prompts, resources or sampling.

use std::error::Error;

use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use toolschema::toolbox::Status;
use toolschema::{Call, Toolbox, impl_tool, toolbox};

impl_tool! {
    /// Adds two numbers.
    struct Add { a: i32, #[schema(max = 100)] b: i32 }
}

fn add(add: Add) -> i64 {
    i64::from(add.a) + i64::from(add.b)
}

toolbox! { struct Tools { add } }

struct Mounted;

impl ServerHandler for Mounted {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let list = ListToolsResult::with_all_items(parse(Tools::MCP_TOOLS)?);
        Ok(ListToolsResult { ttl_ms: Some(0), cache_scope: Some(CacheScope::Public), ..list })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::Object(request.arguments.unwrap_or_default()).to_string();
        let outcome = Tools::call_async((), Call::new(&request.name, &arguments)).await;
        let is_wrapped = Tools::TOOLS.iter().any(|tool| tool.name == request.name && tool.wraps_output);
        let text = outcome.text();
        let result = match outcome.status() {
            Status::UnknownTool => return Err(ErrorData::invalid_params(text.to_owned(), None)),
            Status::Text => CallToolResult::success(vec![ContentBlock::text(text)]),
            Status::Content => CallToolResult::success(parse(text)?),
            Status::Json if is_wrapped => {
                CallToolResult::structured(json!({"result": parse::<Value>(text)?}))
            }
            Status::Json => CallToolResult::structured(parse(text)?),
            _ => CallToolResult::error(vec![ContentBlock::text(text)]),
        };
        Ok(result.into())
    }
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, ErrorData> {
    serde_json::from_str(json).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

fn main() -> Result<(), Box<dyn Error>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        Mounted.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(())
    })
}
