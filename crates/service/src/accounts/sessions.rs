use trowel_store::Store;

use crate::{Result, Service, secret};

/// Sessions in the database, under a hash of their id. Expiry is in Unix seconds.
#[derive(Clone, Debug)]
pub struct Sessions(Store);

impl Service {
    pub fn sessions(&self) -> Sessions {
        Sessions(self.store.clone())
    }
}

impl Sessions {
    pub async fn save(&self, id: &str, data: &str, expires_at: i64) -> Result<()> {
        Ok(self.0.save_session(&secret::digest(id), data, expires_at).await?)
    }

    pub async fn load(&self, id: &str) -> Result<Option<(String, i64)>> {
        Ok(self.0.session(&secret::digest(id)).await?)
    }

    pub async fn delete(&self, id: &str) -> Result<()> {
        Ok(self.0.delete_session(&secret::digest(id)).await?)
    }
}
