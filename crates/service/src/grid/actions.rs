//! Actions as rows of a grid. The editor saves as one types; a grid's form is sent when it is done,
//! so an invalid value in it is refused.

use std::collections::BTreeSet;

use trowel_engine::validate;
use trowel_model::file::value::integer;
use trowel_model::{ActionId, Children, Draft, Edit, Failure, FieldChange, Place, Problem, tree};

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
        refuse_harm(&draft, &filled.draft, id)?;
        tx.commit().await?;
        Ok(Some(id))
    }

    pub(super) async fn change_action(
        &self,
        actor: &Actor,
        id: ActionId,
        changes: Vec<FieldChange>,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let draft = load_around(&mut tx, id).await?;
        let saved = apply(&mut tx, actor, &draft, &Edit::Change { id, changes }).await?;
        refuse_harm(&draft, &saved.draft, id)?;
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

/// Refuses the problems that a change gave an action, and a new parent that would stop writing its value.
fn refuse_harm(before: &Draft, after: &Draft, id: ActionId) -> std::result::Result<(), Failure> {
    let (known, mut problems) = (validate(&before.scraper), validate(&after.scraper));
    problems.retain(|problem| problem.action == Some(id) && !known.contains(problem));
    let parent = tree::find(&after.scraper.actions, id)
        .and_then(|visit| tree::find(&before.scraper.actions, visit.parent?));
    if let Some(parent) = parent.filter(|parent| !parent.action.takes_children()) {
        let message = format!(
            "“{}” reads one value, and would lose it with a child; make it a list, an object or a container first",
            parent.action.title()
        );
        problems.push(Problem::new("id_parent", message));
    }
    Failure::check(problems)
}
