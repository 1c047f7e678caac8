//! Creating, copying and removing scrapers.

use std::collections::HashSet;

use trowel_model::{
    Action, Draft, Edit, Failure, FieldChange, Problem, Role, Scraper, ScraperId, ScraperLabel, Status,
    limits, slug, tree,
};
use trowel_store::Tx;

use crate::drafts::{apply, load, taken_names};
use crate::{Actor, Result, Service};

impl Service {
    pub async fn scraper_labels(&self, actor: &Actor) -> Result<Vec<ScraperLabel>> {
        actor.require(Role::Viewer)?;
        Ok(self.store.read().await?.scraper_labels().await?)
    }

    pub async fn create_scraper(&self, actor: &Actor, fields: &[FieldChange]) -> Result<Draft> {
        actor.require(Role::Editor)?;
        let mut scraper = Scraper::default();
        let mut set = |change: &FieldChange| {
            scraper
                .set(&change.field, &change.to.as_str().into())
                .err()
                .map(|why| Problem::new(&change.field, why))
        };
        let mut problems: Vec<_> = fields.iter().filter_map(&mut set).collect();
        if scraper.ident.is_empty() {
            scraper.ident = slug(&scraper.name);
        }
        let mut tx = self.store.write().await?;
        problems.extend(
            scraper
                .naming_problems()
                .into_iter()
                .filter(|problem| problem.field == "name" || !scraper.name.is_empty()),
        );
        problems.extend(taken_names(&mut tx, &scraper, None).await?);
        problems.extend(trowel_engine::validate(&scraper));
        Failure::check(problems)?;
        let draft = insert(&mut tx, actor, scraper, "create").await?;
        tx.commit().await?;
        Ok(draft)
    }

    /// The copy is an unpublished draft with the same samples.
    pub async fn duplicate_scraper(&self, actor: &Actor, id: ScraperId) -> Result<Draft> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let mut copy = load(&mut tx, id).await?.scraper;
        rename_until_free(&mut tx, &mut copy).await?;
        let draft = insert(&mut tx, actor, copy, "duplicate").await?;
        tx.copy_samples(id, draft.id).await?;
        tx.commit().await?;
        Ok(draft)
    }

    pub async fn set_scraper_status(&self, actor: &Actor, ids: &[ScraperId], status: Status) -> Result<()> {
        actor.require(Role::Editor)?;
        let edit = Edit::Settings { changes: vec![FieldChange::set("status", status)] };
        let mut tx = self.store.write().await?;
        for &id in ids {
            let draft = load(&mut tx, id).await?;
            apply(&mut tx, actor, &draft, &edit).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn remove_scrapers(&self, actor: &Actor, ids: &[ScraperId]) -> Result<()> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        for &id in ids {
            if tx.remove_scraper(id).await? {
                tx.audit(actor.name(), "remove", Some(id), "").await?;
            }
        }
        Ok(tx.commit().await?)
    }
}

/// Stores a scraper whose name and ident are free, with new ids for its actions.
pub(crate) async fn insert(
    tx: &mut Tx,
    actor: &Actor,
    mut scraper: Scraper,
    operation: &str,
) -> Result<Draft> {
    give_new_ids(tx, &mut scraper, &[]).await?;
    let draft = tx.insert_scraper(scraper).await?;
    tx.audit(actor.name(), operation, Some(draft.id), &draft.scraper.ident).await?;
    Ok(draft)
}

/// An action keeps its id only if that is the id of one of `replaced`.
pub(crate) async fn give_new_ids(tx: &mut Tx, scraper: &mut Scraper, replaced: &[Action]) -> Result<()> {
    let kept: HashSet<_> = tree::walk(replaced).map(|visit| visit.action.id).collect();
    let mut ids = tx.next_action_id().await?..;
    tree::for_each_mut(&mut scraper.actions, &mut |action| {
        if !kept.contains(&action.id) {
            action.id = ids.next().unwrap_or_default();
        }
    });
    Ok(())
}

/// `Books` becomes `Books 2` or `Books 3`, and its ident likewise.
pub(crate) async fn rename_until_free(tx: &mut Tx, scraper: &mut Scraper) -> Result<()> {
    let with_room = |text: &str| text.chars().take(limits::NAME_CHARS - 10).collect::<String>();
    let (name, ident) = (with_room(&scraper.name), with_room(&scraper.ident));
    let mut number = 1;
    while !taken_names(tx, scraper, None).await?.is_empty() {
        number += 1;
        (scraper.name, scraper.ident) = (format!("{name} {number}"), format!("{ident}-{number}"));
    }
    Ok(())
}
