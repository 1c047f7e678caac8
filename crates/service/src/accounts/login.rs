//! The use cases that turn a stranger into a user.

use std::net::{IpAddr, Ipv6Addr};

use serde::{Deserialize, Serialize};
use trowel_model::{Failure, FieldChange, Problem, Role, Status};
use trowel_store::{Account, Setting};

use crate::{Actor, Result, Service, secret};

const THROTTLE_MINUTES: i64 = 5;
const TRIES_FOR_NAME_FROM_CLIENT: i64 = 5;
const TRIES_FROM_CLIENT: i64 = 30;
const TRIES_FOR_NAME: i64 = 100;

/// What a session holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Login {
    user: i64,
    epoch: i64,
}

impl Login {
    /// Its key in the session.
    pub const KEY: &str = "login";

    fn of(account: &Account) -> Self {
        Self { user: account.user.id, epoch: account.login_epoch }
    }
}

pub(super) fn throttle_key(name: &str) -> String {
    secret::digest(&name.trim().to_lowercase())
}

impl Service {
    /// Looks the user up on every request, so that a change to the account takes effect at once.
    pub async fn identify(&self, login: Login) -> Result<Actor> {
        let account = self.store.read().await?.account(login.user).await?;
        let current =
            account.filter(|account| account.status == Status::Active && account.login_epoch == login.epoch);
        Ok(current.map_or(Actor::Stranger, |account| Actor::User(account.user)))
    }

    pub async fn log_in(&self, name: &str, password: String, client: IpAddr) -> Result<Login> {
        let account = self.check_password(name, password, client).await?;
        Ok(Login::of(&account.ok_or_else(|| Problem::new("password", "the name or the password is wrong"))?))
    }

    /// Ends the user's other sessions, and gives the login that replaces this one.
    pub async fn change_own_password(
        &self,
        actor: &Actor,
        current: String,
        password: String,
        client: IpAddr,
    ) -> Result<Login> {
        let user = actor.user().ok_or(Failure::LoggedOut)?;
        self.check_password(&user.name, current, client)
            .await?
            .ok_or_else(|| Problem::new("current", "this is not your password"))?;
        let account =
            self.save_account(actor, Some(user.id), &[FieldChange::set("password", password)], None).await?;
        Ok(Login::of(&account))
    }

    /// The attempt is counted before the password is checked, so that many at once gain nothing.
    async fn check_password(&self, name: &str, password: String, client: IpAddr) -> Result<Option<Account>> {
        let (key, now) = (throttle_key(name), jiff::Timestamp::now().as_second());
        let client = match client.to_canonical() {
            // One customer usually has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).to_string(),
            address => address.to_string(),
        };
        let mut tx = self.store.write().await?;
        let failed = tx.failed_logins(&key, &client, now - 60 * THROTTLE_MINUTES).await?;
        if failed.for_name_from_client >= TRIES_FOR_NAME_FROM_CLIENT
            || failed.from_client >= TRIES_FROM_CLIENT
            || failed.for_name >= TRIES_FOR_NAME
        {
            return Err(Failure::Throttled { minutes: THROTTLE_MINUTES }.into());
        }
        tx.add_login_attempt(&key, &client, now).await?;
        let account = tx
            .account_named(&name.trim().replace('\0', " "))
            .await?
            .filter(|account| account.status == Status::Active);
        tx.commit().await?;

        let is_right =
            self.is_password(password, account.as_ref().map(|account| account.password_hash.clone())).await?;
        let Some(account) = account.filter(|_| is_right) else { return Ok(None) };
        let mut tx = self.store.write().await?;
        tx.clear_login_attempts(&key, Some(&client)).await?;
        tx.note_login(account.user.id).await?;
        tx.commit().await?;
        Ok(Some(account))
    }

    pub async fn needs_setup(&self) -> Result<bool> {
        Ok(!self.store.read().await?.has_active_admin().await?)
    }

    /// While there is no admin, a new token for the link that creates one. Earlier tokens stop working.
    pub async fn issue_setup_token(&self, actor: &Actor) -> Result<Option<String>> {
        actor.require(Role::Admin)?;
        let mut tx = self.store.write().await?;
        if tx.has_active_admin().await? {
            return Ok(None);
        }
        let token = secret::random_token();
        tx.set_setting(Setting::SetupTokenHash, &secret::digest(&token)).await?;
        tx.commit().await?;
        Ok(Some(token))
    }

    /// Also adds the demo scraper, if there is no scraper yet.
    pub async fn create_first_admin(&self, token: &str, name: String, password: String) -> Result<Login> {
        check_setup_token(&mut self.store.read().await?, token).await?;
        let fields = [
            FieldChange::set("name", name),
            FieldChange::set("password", password),
            FieldChange::set("role", Role::Admin),
        ];
        let account = self.save_account(&Actor::Operator, None, &fields, Some(token)).await?;
        let is_empty = self.store.read().await?.scraper_labels().await?.is_empty();
        if is_empty && let Err(error) = self.add_demo(&Actor::User(account.user.clone())).await {
            tracing::warn!("the demo scraper could not be added: {error}");
        }
        Ok(Login::of(&account))
    }
}

/// The link works only while there is no admin, and the last admin cannot be removed: so it works once.
pub(super) async fn check_setup_token(tx: &mut trowel_store::Tx, token: &str) -> Result<()> {
    if tx.has_active_admin().await? {
        return Err(Problem::new("token", "this link has been used; log in instead").into());
    }
    if tx.setting(Setting::SetupTokenHash).await? != Some(secret::digest(token)) {
        return Err(Problem::new(
            "token",
            "this link is not the one that Trowel printed when it last started",
        )
        .into());
    }
    Ok(())
}
