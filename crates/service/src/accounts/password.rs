use std::sync::LazyLock;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use trowel_model::{Problem, limits};

use crate::{Result, Service, secret};

pub fn problem(password: &str) -> Option<Problem> {
    let (shortest, longest) = limits::PASSWORD_CHARS.into_inner();
    match password.chars().count() {
        length if length < shortest => {
            Some(Problem::new("password", format!("use at least {shortest} characters")))
        }
        length if length > longest => {
            Some(Problem::new("password", format!("use at most {longest} characters")))
        }
        _ => None,
    }
}

fn hash(password: &str) -> argon2::password_hash::Result<String> {
    Argon2::default().hash_password(password.as_bytes()).map(|hash: PasswordHash| hash.to_string())
}

impl Service {
    pub(super) async fn hash_password(&self, password: String) -> Result<String> {
        Ok(self.compute(move || hash(&password)).await??)
    }

    /// Takes as long with no account as with one, so that the time does not tell which names exist.
    pub(super) async fn is_password(&self, password: String, stored: Option<String>) -> Result<bool> {
        static DECOY: LazyLock<String> = LazyLock::new(|| hash(&secret::random_token()).unwrap_or_default());
        self.compute(move || {
            let stored = PasswordHash::new(stored.as_ref().unwrap_or_else(|| &DECOY));
            stored.is_ok_and(|stored| Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
        })
        .await
    }
}
