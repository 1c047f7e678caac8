//! The samples that a scraper file can carry.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use trowel_fetch::RawPage;
use trowel_model::{PageFacts, Problem, ScraperId};

use crate::samples::KeptPage;
use crate::{Result, SampleSource, Service};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Carried {
    name: String,
    #[serde(default)]
    facts: PageFacts,
    body_base64: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    expected: Option<Value>,
}

impl Service {
    pub(crate) async fn samples_to_carry(&self, scraper: ScraperId) -> Result<Value> {
        let (mut tx, mut carried) = (self.store.read().await?, Vec::new());
        for sample in tx.samples(scraper).await? {
            let Some(stored) = tx.sample(sample.id).await? else { continue };
            let RawPage { facts, body } = self.pages.get(&stored.page_key).await?;
            carried.push(Carried {
                name: sample.name,
                facts,
                body_base64: STANDARD.encode(body),
                expected: tx.expected(sample.id).await?,
            });
        }
        Ok(serde_json::json!(carried))
    }

    /// Puts a file's samples into the page store, and gives each with its expected result.
    pub(crate) async fn keep_carried(&self, file: &[u8]) -> Result<Vec<(KeptPage, Option<Value>)>> {
        let unreadable = |why: String| Problem::new("file", format!("samples: {why}"));
        let mut file: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(file).0).unwrap_or_default();
        let listed = file.get_mut("samples").map(Value::take).unwrap_or_default();
        let carried: Option<Vec<Carried>> =
            serde_json::from_value(listed).map_err(|error| unreadable(error.to_string()))?;
        let mut kept = Vec::new();
        for Carried { name, facts, body_base64, expected } in carried.unwrap_or_default() {
            let body = STANDARD.decode(body_base64).map_err(|error| unreadable(error.to_string()))?;
            kept.push((
                self.keep_page(SampleSource::Carried { name, page: RawPage { facts, body } }, 0).await?,
                expected,
            ));
        }
        Ok(kept)
    }
}
