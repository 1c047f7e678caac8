use axum::Extension;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::IntoResponse;
use trowel_model::ScraperId;
use trowel_model::grid::{self, TableId};
use trowel_service::{Actor, ExportOptions, Service};

use super::Refusal;

fn attachment(name: &str, content_type: &str, body: Vec<u8>) -> impl IntoResponse + use<> {
    let name: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
    (
        [
            (header::CONTENT_TYPE, content_type.to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}")),
        ],
        body,
    )
}

pub async fn export(
    Extension(service): Extension<Service>,
    Extension(actor): Extension<Actor>,
    Path(id): Path<ScraperId>,
    Query(options): Query<ExportOptions>,
) -> Result<impl IntoResponse, Refusal> {
    let export = service.export(&actor, id, options).await?;
    Ok(attachment(&format!("{}.json", export.ident), "application/json", export.file.into()))
}

pub async fn csv(
    Extension(service): Extension<Service>,
    Extension(actor): Extension<Actor>,
    Path(table): Path<TableId>,
    Query(parameters): Query<Vec<(String, String)>>,
) -> Result<impl IntoResponse, Refusal> {
    let file = service.grid_csv(&actor, table, &grid::Query::from_pairs(table.table(), parameters)).await?;
    Ok(attachment(&format!("{table}.csv"), "text/csv; charset=utf-8", file))
}
