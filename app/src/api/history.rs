use leptos::prelude::*;
use leptos::server_fn::codec::Json;
use trowel_model::{Action, Draft, Mend, Review, SampleCheck, SampleId, ScraperId, Version};

use super::ApiError;
#[cfg(feature = "ssr")]
use super::Caller;

#[server(endpoint = "list_versions", input = Json)]
pub async fn list_versions(id: ScraperId) -> Result<Vec<Version>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.versions(&actor, id).await?)
}

#[server(endpoint = "restore_version", input = Json)]
pub async fn restore_version(id: ScraperId, revision: i64, number: i64) -> Result<Draft, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.restore_version(&actor, id, revision, number).await?)
}

#[server(endpoint = "review_draft", input = Json)]
pub async fn review_draft(id: ScraperId) -> Result<Review, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.review(&actor, id).await?)
}

#[server(endpoint = "check_samples", input = Json)]
pub async fn check_samples(id: ScraperId, actions: Vec<Action>) -> Result<Vec<SampleCheck>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.check_samples(&actor, id, actions).await?)
}

#[server(endpoint = "pin_sample", input = Json)]
pub async fn pin_sample(sample: SampleId, is_pinned: bool) -> Result<(), ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.pin_sample(&actor, sample, is_pinned).await?)
}

#[server(endpoint = "propose_repair", input = Json)]
pub async fn propose_repair(
    actions: Vec<Action>,
    good: SampleId,
    broken: SampleId,
) -> Result<Vec<Mend>, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(service.repair(&actor, actions, good, broken).await?)
}
