use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use trowel_model::grid::{Command, Page, Query, TableId};

use super::ApiError;
#[cfg(feature = "ssr")]
use super::Caller;

#[server(endpoint = "grid_page", input = Json)]
pub async fn grid_page(table: TableId, query: Query) -> Result<Page, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.grid_page(&actor, table, &query).await?)
}

#[server(endpoint = "grid_write", input = Json)]
pub async fn grid_write(table: TableId, command: Command) -> Result<Option<i64>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.grid_write(&actor, table, command).await?)
}
