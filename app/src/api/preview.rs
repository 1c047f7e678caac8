use leptos::prelude::*;
use leptos::server_fn::codec::{Json, MultipartData, MultipartFormData};
use trowel_model::{PickRequest, Picked, Preview, PreviewRequest, Sample, SampleId, ScraperId};

use super::ApiError;
#[cfg(feature = "ssr")]
use super::{Caller, Upload};

#[server(endpoint = "run_preview", input = Json)]
pub async fn run_preview(request: PreviewRequest) -> Result<Preview, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.preview(&actor, request).await?)
}

#[server(endpoint = "list_samples", input = Json)]
pub async fn list_samples(scraper: ScraperId) -> Result<Vec<Sample>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.samples(&actor, scraper).await?)
}

/// The form has `scraper`, `url`, and `source`: `url`, `file` with `file`, or `html` with `html`.
#[server(endpoint = "add_sample", input = MultipartFormData)]
pub async fn add_sample(form: MultipartData) -> Result<Sample, ApiError> {
    use trowel_service::SampleSource;
    let Caller { service, actor } = Caller::get()?;
    let mut form = Upload::read(form).await?;
    let scraper = form.take("scraper").and_then(|id| id.parse().ok()).unwrap_or_default();
    let url = form.take("url").unwrap_or_default();
    let source = match form.take("source").as_deref() {
        Some("file") => form.take_file().map(|(name, bytes)| SampleSource::File { name, bytes, url })?,
        Some("html") => SampleSource::Pasted { text: form.take("html").unwrap_or_default(), url },
        _ => SampleSource::Url(url),
    };
    Ok(service.add_sample(&actor, scraper, source).await?)
}

#[server(endpoint = "remove_sample", input = Json)]
pub async fn remove_sample(id: SampleId) -> Result<(), ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.remove_sample(&actor, id).await?)
}

#[server(endpoint = "pick_element", input = Json)]
pub async fn pick_element(request: PickRequest) -> Result<Option<Picked>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.pick(&actor, request).await?)
}
