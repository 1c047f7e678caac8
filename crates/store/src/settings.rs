//! Values that belong to the installation as a whole.

use sqlx::{query, query_scalar};

use crate::{Result, Tx};

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    SetupTokenHash,
    /// Signs the addresses of the preview's images, styles and fonts.
    AssetKey,
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::SetupTokenHash => "setup_token_hash",
            Self::AssetKey => "asset_key",
        }
    }
}

impl Tx {
    pub async fn setting(&mut self, setting: Setting) -> Result<Option<String>> {
        Ok(query_scalar("SELECT value FROM settings WHERE name = $1")
            .bind(setting.name())
            .fetch_optional(&mut *self.sql)
            .await?)
    }

    pub async fn set_setting(&mut self, setting: Setting, value: &str) -> Result<()> {
        query("INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value")
            .bind(setting.name())
            .bind(value)
            .execute(&mut *self.sql)
            .await?;
        Ok(())
    }
}
