//! Import and export.

use std::path::Path;

use trowel_model::{Failure, Imported, Problem, Role, Scraper, ScraperId, file, limits, slug};

use crate::drafts::{load, publish, save, taken_names};
use crate::error::not_found;
use crate::scrapers::{give_new_ids, insert, rename_until_free};
use crate::{Actor, Result, SampleSource, Service};

const DEMO_SCRAPER: &str = include_str!("demo.json");

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read_scraper_file(bytes: &[u8]) -> std::result::Result<Scraper, Problem> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Problem::new("", limits::file_too_large()));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => file::read(&text),
        _ => Err(Problem::new("", "the file is not UTF-8 text; save it as UTF-8")),
    }
}

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Names a scraper whose file does not.
    pub file_name: String,
    /// These replace what the file says.
    pub name: Option<String>,
    pub ident: Option<String>,
    /// Whether the file may replace the scraper that has its ident.
    pub replace: bool,
}

#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(default)]
pub struct ExportOptions {
    /// The newest version, and not the draft that the editor shows.
    pub published: bool,
    pub samples: bool,
}

pub struct Export {
    pub ident: String,
    pub file: String,
    pub has_unpublished_changes: bool,
}

impl Service {
    /// Stores the scraper, and publishes it if it is valid.
    pub async fn import(&self, actor: &Actor, bytes: &[u8], options: ImportOptions) -> Result<Imported> {
        actor.require(Role::Editor)?;
        let mut scraper = read_scraper_file(bytes).map_err(|problem| Problem::new("file", problem))?;
        name_import(&mut scraper, &options)?;
        let (problems, carried) = (trowel_engine::validate(&scraper), self.keep_carried(bytes).await?);

        let mut tx = self.store.write().await?;
        let replaced = tx.scraper_with_ident(&scraper.ident).await?.filter(|_| options.replace);
        Failure::check(taken_names(&mut tx, &scraper, replaced).await?)?;
        let mut draft = match replaced {
            Some(id) => {
                let old = load(&mut tx, id).await?;
                give_new_ids(&mut tx, &mut scraper, &old.scraper.actions).await?;
                save(&mut tx, actor, &old, scraper, "import").await?
            }
            None => insert(&mut tx, actor, scraper, "import").await?,
        };
        if problems.is_empty() {
            publish(&mut tx, actor, &mut draft, "Imported").await?;
        }
        // A carried sample replaces the one of its name.
        let present = tx.samples(draft.id).await?;
        for (page, expected) in carried {
            for same in present.iter().filter(|sample| sample.name == page.name) {
                tx.delete_sample(same.id).await?;
            }
            let sample = page.attach(&mut tx, actor, draft.id).await?;
            tx.set_expected(sample.id, expected.map(|data| data.to_string()).as_deref()).await?;
        }
        tx.commit().await?;
        Ok(Imported { id: draft.id, ident: draft.scraper.ident, problems })
    }

    pub async fn scraper_with_ident(&self, actor: &Actor, ident: &str) -> Result<ScraperId> {
        actor.require(Role::Viewer)?;
        let id = self.store.read().await?.scraper_with_ident(ident).await?;
        id.ok_or_else(|| not_found(format!("the scraper “{ident}”")))
    }

    pub async fn export(
        &self,
        actor: &Actor,
        id: ScraperId,
        ExportOptions { published, samples }: ExportOptions,
    ) -> Result<Export> {
        actor.require(Role::Viewer)?;
        let mut tx = self.store.read().await?;
        let draft = load(&mut tx, id).await?;
        let scraper = match published {
            true => {
                tx.published(id).await?.ok_or_else(|| not_found("a published version of this scraper"))?
            }
            false => draft.scraper,
        };
        let has_unpublished_changes = !published && draft.publication.has_changes;
        drop(tx);
        let samples = if samples { Some(self.samples_to_carry(id).await?) } else { None };
        Ok(Export {
            file: file::write_with_samples(&scraper, samples),
            ident: scraper.ident,
            has_unpublished_changes,
        })
    }

    /// Adds a published scraper for the demo shop, with its start pages as samples.
    pub async fn add_demo(&self, actor: &Actor) -> Result<ScraperId> {
        actor.require(Role::Editor)?;
        let mut scraper = file::read(DEMO_SCRAPER)?;
        let start_urls = scraper
            .run_settings
            .get("start_urls")
            .and_then(|urls| urls.as_array())
            .cloned()
            .unwrap_or_default();
        let mut tx = self.store.write().await?;
        rename_until_free(&mut tx, &mut scraper).await?;
        let mut draft = insert(&mut tx, actor, scraper, "create").await?;
        publish(&mut tx, actor, &mut draft, "").await?;
        tx.commit().await?;
        for url in start_urls.iter().filter_map(|url| url.as_str()) {
            self.add_sample(actor, draft.id, SampleSource::Url(url.into())).await?;
        }
        Ok(draft.id)
    }
}

fn name_import(scraper: &mut Scraper, options: &ImportOptions) -> std::result::Result<(), Failure> {
    for (field, text) in [("name", &options.name), ("ident", &options.ident)] {
        if let Some(text) = text.as_deref().filter(|text| !text.trim().is_empty()) {
            scraper.set(field, &text.into()).map_err(|why| Problem::new(field, why))?;
        }
    }
    if scraper.name.is_empty() {
        let stem = Path::new(&options.file_name).file_stem().unwrap_or_default().to_string_lossy();
        scraper.name = if scraper.ident.is_empty() { stem.replace('\0', "") } else { scraper.ident.clone() };
    }
    if scraper.ident.is_empty() {
        scraper.ident = slug(&scraper.name);
    }
    Failure::check(scraper.naming_problems())
}
