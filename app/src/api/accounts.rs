use leptos::prelude::*;

use super::ApiError;
#[cfg(feature = "ssr")]
use super::Caller;

#[server(endpoint = "log_in")]
pub async fn log_in(name: String, password: String, #[server(default)] next: String) -> Result<(), ApiError> {
    let caller = Caller::get()?;
    let login = caller.service.log_in(&name, password, caller.address()?).await?;
    caller.start_session(login, &next).await
}

#[server(endpoint = "create_first_admin")]
pub async fn create_first_admin(token: String, name: String, password: String) -> Result<(), ApiError> {
    let caller = Caller::get()?;
    let login = caller.service.create_first_admin(&token, name, password).await?;
    caller.start_session(login, "").await
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Standing {
    NeedsSetup,
    LoggedOut,
    LoggedIn,
}

#[server(endpoint = "login_state")]
pub async fn login_state() -> Result<Standing, ApiError> {
    let Caller { service, actor } = Caller::get()?;
    Ok(match actor.user() {
        Some(_) => Standing::LoggedIn,
        None if service.needs_setup().await? => Standing::NeedsSetup,
        None => Standing::LoggedOut,
    })
}

#[server(endpoint = "log_out")]
pub async fn log_out() -> Result<(), ApiError> {
    Caller::get()?.end_session().await
}

#[server(endpoint = "change_password")]
pub async fn change_password(current: String, password: String) -> Result<(), ApiError> {
    let caller = Caller::get()?;
    let login =
        caller.service.change_own_password(&caller.actor, current, password, caller.address()?).await?;
    caller.start_session(login, "").await
}
