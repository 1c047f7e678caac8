//! The rows of `scraper_actions`. A rule's columns are named as its fields are.

use std::collections::HashMap;
use std::sync::LazyLock;

use sqlx::{Row as _, query, query_scalar};
use trowel_model::tree::{self, Row};
use trowel_model::{Action, ActionId, Choice, Field, Problem, Rule, ScraperId};

use crate::{Result, Tx};

fn each_field(write: impl Fn(Field, usize) -> String) -> String {
    Field::ALL
        .iter()
        .zip(5..)
        .map(|(&field, parameter)| write(field, parameter))
        .collect::<Vec<_>>()
        .join(", ")
}

static SELECT: LazyLock<String> = LazyLock::new(|| {
    let fields = each_field(|field, _| format!("CAST({field} AS TEXT)"));
    format!(
        "SELECT id, id_parent, order_index, {fields} FROM scraper_actions WHERE id_scraper = $1 ORDER BY id"
    )
});

static UPSERT: LazyLock<String> = LazyLock::new(|| {
    let values = each_field(|field, n| match field {
        Field::IsRequired | Field::ConditionValue | Field::Repeat => {
            format!("CAST(NULLIF(${n}, '') AS BIGINT)")
        }
        _ => format!("NULLIF(${n}, '')"),
    });
    format!(
        "INSERT INTO scraper_actions (id, id_scraper, id_parent, order_index, {}) VALUES ($1, $2, NULLIF($3, 0), $4, {values})
         ON CONFLICT (id) DO UPDATE SET id_parent = excluded.id_parent, order_index = excluded.order_index, {}",
        each_field(|field, _| field.to_string()),
        each_field(|field, _| format!("{field} = excluded.{field}")),
    )
});

impl Tx {
    /// The first id that no action has ever had. Saving actions moves it past theirs.
    pub async fn next_action_id(&mut self) -> Result<ActionId> {
        Ok(query_scalar("SELECT id FROM next_action_id").fetch_one(&mut *self.sql).await?)
    }

    pub async fn scraper_of_action(&mut self, id: ActionId) -> Result<Option<ScraperId>> {
        Ok(query_scalar("SELECT id_scraper FROM scraper_actions WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *self.sql)
            .await?)
    }

    pub(crate) async fn actions(&mut self, scraper: ScraperId) -> Result<Vec<Action>> {
        let mut rows = Vec::new();
        for row in query(SELECT.as_str()).bind(scraper).fetch_all(&mut *self.sql).await? {
            let (id, mut rule) = (row.try_get(0)?, Rule::default());
            for (&field, column) in Field::ALL.iter().zip(3..) {
                let text: Option<String> = row.try_get(column)?;
                rule.set(field, &text.into()).map_err(|why| Problem::new(field, why).of_action(id))?;
            }
            rows.push(Row { id, parent: row.try_get(1)?, order_index: row.try_get(2)?, rule });
        }
        Ok(tree::from_rows(rows)?)
    }

    /// Writes only the rows that differ.
    pub(crate) async fn save_actions(
        &mut self,
        scraper: ScraperId,
        old: &[Action],
        new: &[Action],
    ) -> Result<()> {
        let mut old_rows: HashMap<_, _> = tree::to_rows(old).map(|row| (row.id, row)).collect();
        let mut highest_added = None;
        for row in tree::to_rows(new) {
            match old_rows.remove(&row.id) {
                Some(old_row) if old_row == row => continue,
                Some(_) => {}
                None => highest_added = highest_added.max(Some(row.id)),
            }
            let upsert = query(UPSERT.as_str())
                .bind(row.id)
                .bind(scraper)
                .bind(row.parent.unwrap_or(0))
                .bind(row.order_index);
            Field::ALL
                .iter()
                .fold(upsert, |upsert, &field| upsert.bind(row.rule.text(field)))
                .execute(&mut *self.sql)
                .await?;
        }
        for id in old_rows.into_keys() {
            query("DELETE FROM scraper_actions WHERE id = $1").bind(id).execute(&mut *self.sql).await?;
        }
        if let Some(id) = highest_added {
            query("UPDATE next_action_id SET id = $1 WHERE id < $1")
                .bind(id + 1)
                .execute(&mut *self.sql)
                .await?;
        }
        Ok(())
    }
}
