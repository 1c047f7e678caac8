use serde_json::json;
use trowel_model::grid::{Page, Query, TableId};

use crate::{Database, on_both};

on_both!(
    search_ignores_case_in_any_script_and_takes_signs_as_text,
    rows_are_filtered_sorted_and_paged,
    every_column_sorts_and_filters
);

async fn page(database: &Database, table: TableId, parameters: &str) -> Page {
    let query =
        Query::from_pairs(table.table(), url::form_urlencoded::parse(parameters.as_bytes()).into_owned());
    database.store.read().await.unwrap().grid_page(table, &query).await.unwrap()
}

async fn names(database: &Database, table: TableId, parameters: &str) -> Vec<String> {
    page(database, table, parameters)
        .await
        .rows
        .iter()
        .map(|row| row.cell(table.table(), table.table().name_column).into())
        .collect()
}

async fn search_ignores_case_in_any_script_and_takes_signs_as_text(database: Database) {
    for name in ["Книги Żółw", "100% [new]*", "it's a_b", "axb"] {
        database.add(name, json!([])).await;
    }
    for (search, expected) in [
        ("кНИГИ+żÓŁ", "Книги Żółw"),
        ("%25", "100% [new]*"),
        ("[new]*", "100% [new]*"),
        ("a_b", "it's a_b"),
        ("'", "it's a_b"),
    ] {
        assert_eq!(names(&database, TableId::Scrapers, &format!("q={search}")).await, [expected], "{search}");
    }
    for search in ["a.b", "a?b", "%00", "\\", "'+OR+1=1"] {
        assert_eq!(page(&database, TableId::Scrapers, &format!("name={search}")).await.total, 0, "{search}");
    }
}

async fn rows_are_filtered_sorted_and_paged(database: Database) {
    let field = |key| json!({"data_key": key, "data_type": "text"});
    database.add("One", json!([field("b"), {"data_key": "C", "child": [field("a"), field("d")]}])).await;
    database.add("Two", json!([field("e")])).await;
    for (parameters, expected) in [
        ("", "b C a d e"),
        ("sort=-data_key", "e d C b a"),
        ("id_scraper=1&id_parent=0", "b C"),
        ("id_parent=2", "a d"),
        ("data_type=none", "C"),
        ("children=2", "C"),
        ("id=x", ""),
        ("sort=data_key&per_page=2&page=2", "C d"),
        ("sort=data_key&per_page=2&page=99", "e"),
        ("sort=id;drop&unknown=1", "b C a d e"),
    ] {
        assert_eq!(names(&database, TableId::Actions, parameters).await.join(" "), expected, "{parameters}");
    }
}

async fn every_column_sorts_and_filters(database: Database) {
    database.add("One", json!([{}])).await;
    let removed = database.add("Two", json!([])).await.id;
    let mut tx = database.store.write().await.unwrap();
    tx.remove_scraper(removed).await.unwrap();
    tx.audit("root", "remove", Some(removed), "Two").await.unwrap();
    tx.commit().await.unwrap();
    crate::accounts::add_admin(&database, "root").await;
    for &table in <TableId as trowel_model::Choice>::ALL {
        let row = page(&database, table, "").await.rows.remove(0);
        for (column, value) in table.table().columns.iter().zip(&row.cells) {
            assert_eq!(
                page(&database, table, &format!("sort=-{0}&{0}={value}", column.key)).await.rows,
                std::slice::from_ref(&row),
                "{table}.{}",
                column.key
            );
        }
        assert!(!row.cells.contains(&"secret hash".into()));
    }
}
