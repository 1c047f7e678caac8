//! Actions as rows of a grid. The editor saves as one types; a grid's form is sent when it is done,
//! so an invalid value in it is refused.

use std::collections::BTreeSet;

use trowel_model::file::value::integer;
use trowel_model::{ActionId, Children, Draft, Edit, Failure, FieldChange, Place, Problem};

use crate::drafts::{apply, load, load_around};
use crate::{Actor, Result, Service};

impl Service {
    pub(super) async fn insert_action(
        &self,
        actor: &Actor,
        mut values: Vec<FieldChange>,
    ) -> Result<Option<ActionId>> {
        let scraper = values.extract_if(.., |value| value.field == "id_scraper").last();
        let scraper = scraper
            .and_then(|value| integer(&value.to.into()).ok()?)
            .ok_or_else(|| Problem::new("id_scraper", "choose a scraper"))?;
        let mut tx = self.store.write().await?;
        let draft = load(&mut tx, scraper).await?;
        let blank =
            apply(&mut tx, actor, &draft, &Edit::Add { place: Place::default(), action: Box::default() })
                .await?;
        let Some(id) = blank.added else { return Ok(None) };
        let filled = apply(&mut tx, actor, &blank.draft, &Edit::Change { id, changes: values }).await?;
        refuse_problems(&filled.draft, id, |_| true)?;
        tx.commit().await?;
        Ok(Some(id))
    }

    pub(super) async fn change_action(
        &self,
        actor: &Actor,
        id: ActionId,
        changes: Vec<FieldChange>,
    ) -> Result<()> {
        let changed: Vec<_> = changes.iter().map(|change| change.field.clone()).collect();
        let mut tx = self.store.write().await?;
        let draft = load_around(&mut tx, id).await?;
        let saved = apply(&mut tx, actor, &draft, &Edit::Change { id, changes }).await?;
        refuse_problems(&saved.draft, id, |field| changed.contains(field))?;
        Ok(tx.commit().await?)
    }

    pub(super) async fn duplicate_action(&self, actor: &Actor, id: ActionId) -> Result<Option<ActionId>> {
        let mut tx = self.store.write().await?;
        let draft = load_around(&mut tx, id).await?;
        let saved = apply(&mut tx, actor, &draft, &Edit::Duplicate { id }).await?;
        tx.commit().await?;
        Ok(saved.added)
    }

    /// The actions may belong to several scrapers.
    pub(super) async fn remove_actions(
        &self,
        actor: &Actor,
        ids: Vec<ActionId>,
        children: Children,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut scrapers = BTreeSet::new();
        for &id in &ids {
            scrapers.extend(tx.scraper_of_action(id).await?);
        }
        let edit = Edit::Remove { ids, children };
        for scraper in scrapers {
            let draft = load(&mut tx, scraper).await?;
            apply(&mut tx, actor, &draft, &edit).await?;
        }
        Ok(tx.commit().await?)
    }
}

fn refuse_problems(
    draft: &Draft,
    id: ActionId,
    in_field: impl Fn(&String) -> bool,
) -> std::result::Result<(), Failure> {
    let mut problems = trowel_engine::validate(&draft.scraper);
    problems.retain(|problem| problem.action == Some(id) && in_field(&problem.field));
    Failure::check(problems)
}
