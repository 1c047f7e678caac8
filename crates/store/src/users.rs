use sqlx::{query, query_as, query_scalar};
use trowel_model::{Choice, Role, Status, User};

use crate::{Result, Tx, choice, now};

#[derive(Clone, PartialEq, Eq)]
pub struct Account {
    pub user: User,
    pub status: Status,
    pub password_hash: String,
    /// Sessions carry it. Raising it ends them all.
    pub login_epoch: i64,
}

impl Tx {
    pub async fn insert_account(&mut self, account: &Account) -> Result<i64> {
        let insert = query_scalar(
            "INSERT INTO users (name, folded_name, role, status, password_hash, login_epoch, created_at)
             VALUES ($1, $2, $3, $4, $5, 0, $6) RETURNING id",
        )
        .bind(&account.user.name)
        .bind(account.user.name.to_lowercase())
        .bind(account.user.role.name())
        .bind(account.status.name())
        .bind(&account.password_hash)
        .bind(now());
        Ok(insert.fetch_one(&mut *self.sql).await?)
    }

    pub async fn update_account(&mut self, account: &Account) -> Result<()> {
        query("UPDATE users SET name = $1, folded_name = $2, role = $3, status = $4, password_hash = $5, login_epoch = $6 WHERE id = $7")
            .bind(&account.user.name)
            .bind(account.user.name.to_lowercase())
            .bind(account.user.role.name())
            .bind(account.status.name())
            .bind(&account.password_hash)
            .bind(account.login_epoch)
            .bind(account.user.id)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }

    pub async fn account(&mut self, id: i64) -> Result<Option<Account>> {
        let row: Option<(String, String, String, String, i64)> =
            query_as("SELECT name, role, status, password_hash, login_epoch FROM users WHERE id = $1")
                .bind(id)
                .fetch_optional(&mut *self.sql)
                .await?;
        let Some((name, role, status, password_hash, login_epoch)) = row else { return Ok(None) };
        let user = User { id, name, role: choice("role", &role)? };
        Ok(Some(Account { user, status: choice("status", &status)?, password_hash, login_epoch }))
    }

    /// Names are compared in any letter case.
    pub async fn account_named(&mut self, name: &str) -> Result<Option<Account>> {
        let id = query_scalar("SELECT id FROM users WHERE folded_name = $1").bind(name.to_lowercase());
        match id.fetch_optional(&mut *self.sql).await? {
            Some(id) => self.account(id).await,
            None => Ok(None),
        }
    }

    pub async fn delete_account(&mut self, id: i64) -> Result<()> {
        query("DELETE FROM users WHERE id = $1").bind(id).execute(&mut *self.sql).await?;
        Ok(())
    }

    pub async fn has_active_admin(&mut self) -> Result<bool> {
        let count = query_scalar("SELECT COUNT(*) FROM users WHERE role = $1 AND status = $2")
            .bind(Role::Admin.name())
            .bind(Status::Active.name());
        Ok(count.fetch_one(&mut *self.sql).await.map(|admins: i64| admins > 0)?)
    }

    pub async fn note_login(&mut self, id: i64) -> Result<()> {
        query("UPDATE users SET last_login_at = $1 WHERE id = $2")
            .bind(now())
            .bind(id)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
