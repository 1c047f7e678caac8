//! Managing users.

use trowel_model::{Choice, Failure, FieldChange, Problem, Role, Status, User, limits};
use trowel_store::{Account, Tx};

use super::login::{check_setup_token, throttle_key};
use super::password;
use crate::error::not_found;
use crate::{Actor, Result, Service};

impl Service {
    /// The fields are `name`, `password`, `role` and `status`.
    pub async fn create_user(&self, actor: &Actor, fields: &[FieldChange]) -> Result<User> {
        actor.require(Role::Admin)?;
        Ok(self.save_account(actor, None, fields, None).await?.user)
    }

    pub async fn change_user(&self, actor: &Actor, id: i64, changes: &[FieldChange]) -> Result<User> {
        actor.require(Role::Admin)?;
        Ok(self.save_account(actor, Some(id), changes, None).await?.user)
    }

    pub async fn user_named(&self, actor: &Actor, name: &str) -> Result<User> {
        actor.require(Role::Admin)?;
        let account = self.store.read().await?.account_named(name).await?;
        Ok(account.ok_or_else(|| not_found(format!("the user “{name}”")))?.user)
    }

    pub async fn set_user_status(&self, actor: &Actor, ids: &[i64], status: Status) -> Result<()> {
        self.change_all(actor, ids, Some(status)).await
    }

    pub async fn remove_users(&self, actor: &Actor, ids: &[i64]) -> Result<()> {
        self.change_all(actor, ids, None).await
    }

    /// Sets the status of all the users or of none. With no status, removes them.
    async fn change_all(&self, actor: &Actor, ids: &[i64], status: Option<Status>) -> Result<()> {
        actor.require(Role::Admin)?;
        let mut tx = self.store.write().await?;
        let had_admin = tx.has_active_admin().await?;
        for &id in ids {
            let Some(mut account) = tx.account(id).await? else { continue };
            let operation = match status {
                Some(status) => {
                    set_status(&mut account, status);
                    tx.update_account(&account).await.map(|()| "change user")
                }
                None => tx.delete_account(id).await.map(|()| "remove user"),
            }?;
            tx.audit(actor.name(), operation, None, &format!("{}: {}", account.user.name, account.status))
                .await?;
        }
        keep_an_admin(&mut tx, had_admin, "").await?;
        Ok(tx.commit().await?)
    }

    /// Changes an account, or with no id creates one. The caller has checked the actor's right to.
    pub(super) async fn save_account(
        &self,
        actor: &Actor,
        id: Option<i64>,
        changes: &[FieldChange],
        setup_token: Option<&str>,
    ) -> Result<Account> {
        let typed = changes.iter().find(|change| change.field == "password").map(|change| change.to.clone());
        let password = if id.is_some() { typed } else { Some(typed.unwrap_or_default()) };
        let mut problems: Vec<_> = password.as_deref().and_then(password::problem).into_iter().collect();
        let password_hash = match password.filter(|_| problems.is_empty()) {
            Some(password) => Some(self.hash_password(password).await?),
            None => None,
        };

        let mut tx = self.store.write().await?;
        if let Some(token) = setup_token {
            check_setup_token(&mut tx, token).await?;
        }
        let had_admin = tx.has_active_admin().await?;
        let mut account = match id {
            Some(id) => tx.account(id).await?.ok_or_else(|| not_found("this user"))?,
            None => blank_account(),
        };
        problems.extend(changes.iter().filter_map(|change| apply(&mut account, change).err()));
        problems.extend(name_problem(&mut tx, &account.user).await?);
        Failure::check(problems)?;
        if let Some(hash) = password_hash {
            account.password_hash = hash;
            account.login_epoch += i64::from(id.is_some());
            tx.clear_login_attempts(&throttle_key(&account.user.name), None).await?;
        }
        match id {
            Some(_) => tx.update_account(&account).await?,
            None => account.user.id = tx.insert_account(&account).await?,
        }
        if setup_token.is_some() {
            tx.note_login(account.user.id).await?;
        }
        keep_an_admin(&mut tx, had_admin, if account.status == Status::Active { "role" } else { "status" })
            .await?;
        let password =
            if changes.iter().any(|change| change.field == "password") { ", new password" } else { "" };
        let detail = format!("{}: {}, {}{password}", account.user.name, account.user.role, account.status);
        tx.audit(actor.name(), if id.is_some() { "change user" } else { "create user" }, None, &detail)
            .await?;
        tx.commit().await?;
        Ok(account)
    }
}

fn blank_account() -> Account {
    let user = User { id: 0, name: String::new(), role: Role::Viewer };
    Account { user, status: Status::Active, password_hash: String::new(), login_epoch: 0 }
}

fn apply(account: &mut Account, change: &FieldChange) -> std::result::Result<(), Problem> {
    let here = |why| Problem::new(&change.field, why);
    match change.field.as_str() {
        "name" => account.user.name = change.to.trim().into(),
        "role" => account.user.role = Role::parse(&change.to).map_err(here)?,
        "status" => set_status(account, Status::parse(&change.to).map_err(here)?),
        "password" => {}
        _ => return Err(here("a user has no such field".into())),
    }
    Ok(())
}

/// Enabling a user again does not bring the old sessions back.
fn set_status(account: &mut Account, status: Status) {
    account.login_epoch += i64::from(account.status != status);
    account.status = status;
}

async fn name_problem(tx: &mut Tx, user: &User) -> Result<Option<Problem>> {
    let message = match user.name.chars().count() {
        0 => "this cannot be empty".into(),
        length if length > limits::NAME_CHARS => format!("use at most {} characters", limits::NAME_CHARS),
        _ if user.name.contains(char::is_control) => "this cannot hold control characters".into(),
        _ if tx.account_named(&user.name).await?.is_some_and(|other| other.user.id != user.id) => {
            "another user has this name".into()
        }
        _ => return Ok(None),
    };
    Ok(Some(Problem::new("name", message)))
}

async fn keep_an_admin(tx: &mut Tx, had_admin: bool, field: &str) -> Result<()> {
    if had_admin && !tx.has_active_admin().await? {
        return Err(Problem::new(field, "this would leave no active admin").into());
    }
    Ok(())
}
