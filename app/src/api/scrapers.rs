use leptos::prelude::*;
use leptos::server_fn::codec::{Json, MultipartData, MultipartFormData};
use trowel_model::{ActionId, Draft, Edit, Imported, Saved, ScraperId, ScraperLabel};

use super::ApiError;
#[cfg(feature = "ssr")]
use super::{Caller, Upload};

#[server(endpoint = "scraper_labels", input = Json)]
pub async fn scraper_labels() -> Result<Vec<ScraperLabel>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.scraper_labels(&actor).await?)
}

#[server(endpoint = "load_draft", input = Json)]
pub async fn load_draft(id: ScraperId) -> Result<Draft, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.draft(&actor, id).await?)
}

#[server(endpoint = "save_edit", input = Json)]
pub async fn save_edit(id: ScraperId, revision: i64, edit: Edit) -> Result<Saved, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.edit(&actor, id, revision, &edit).await?)
}

#[server(endpoint = "copy_action", input = Json)]
pub async fn copy_action(action: ActionId, to: ScraperId) -> Result<Saved, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.copy_action(&actor, action, to).await?)
}

#[server(endpoint = "publish", input = Json)]
pub async fn publish(id: ScraperId, revision: i64, note: String) -> Result<Draft, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.publish(&actor, id, revision, &note).await?)
}

#[server(endpoint = "add_demo", input = Json)]
pub async fn add_demo() -> Result<ScraperId, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.add_demo(&actor).await?)
}

/// The form has `file`, and may have `name`, `ident` and `replace`.
#[server(endpoint = "import_scraper", input = MultipartFormData)]
pub async fn import_scraper(form: MultipartData) -> Result<Imported, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    let mut form = Upload::read(form).await?;
    let (file_name, bytes) = form.take_file()?;
    let (name, ident, replace) = (form.take("name"), form.take("ident"), form.take("replace").is_some());
    Ok(service
        .import(&actor, &bytes, trowel_service::ImportOptions { file_name, name, ident, replace })
        .await?)
}

#[server(endpoint = "start_scraper", input = Json)]
pub async fn start_scraper(url: String, name: String) -> Result<ScraperId, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.start_scraper(&actor, url, &name).await?)
}
