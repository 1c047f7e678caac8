use serde_json::json;
use trowel_model::{Action, Children, Edit, Failure, FieldChange, Place, Scraper, file};

/// `a list(b c) d`, with the ids 1 to 5.
fn scraper() -> Scraper {
    let key = |key| json!({"data_key": key});
    file::read(&json!([key("a"), {"data_key": "list", "child": [key("b"), key("c")]}, key("d")]).to_string())
        .unwrap()
}

fn outline(actions: &[Action]) -> String {
    assert!(actions.iter().zip(1..).all(|(action, position)| action.order_index == position));
    let write = |action: &Action| match &action.child[..] {
        [] => action.rule.data_key.clone(),
        children => format!("{}({})", action.rule.data_key, outline(children)),
    };
    actions.iter().map(write).collect::<Vec<_>>().join(" ")
}

fn after(edit: Edit) -> Result<String, Failure> {
    let mut scraper = scraper();
    edit.apply(&mut scraper, &mut 100).map(|_| outline(&scraper.actions))
}

fn change(id: i64, field: &str, from: &str, to: &str) -> Edit {
    Edit::Change {
        id,
        changes: vec![FieldChange { field: field.into(), from: Some(from.into()), to: to.into() }],
    }
}

#[test]
fn edits_rearrange_the_tree() {
    let place = |parent, before| Place { parent, before };
    for (edit, expected) in [
        (Edit::Move { id: 1, place: place(Some(2), Some(4)) }, "list(b a c) d"),
        (Edit::Move { id: 2, place: place(None, None) }, "a d list(b c)"),
        (Edit::Move { id: 1, place: place(None, Some(1)) }, "a list(b c) d"),
        (Edit::Duplicate { id: 2 }, "a list(b c) list_2(b c) d"),
        (Edit::Remove { ids: vec![2], children: Children::Keep }, "a b c d"),
        (Edit::Remove { ids: vec![2, 3], children: Children::Keep }, "a c d"),
        (Edit::Remove { ids: vec![2], children: Children::Drop }, "a d"),
        (change(5, "order_index", "3", "1"), "d a list(b c)"),
        (change(3, "id_parent", "2", ""), "a list(c) d b"),
    ] {
        assert_eq!(after(edit).unwrap(), expected);
    }
}

#[test]
fn a_copy_gets_new_ids_throughout() {
    let (mut scraper, mut next_id) = (scraper(), 100);
    assert_eq!(Edit::Duplicate { id: 2 }.apply(&mut scraper, &mut next_id), Ok(Some(100)));
    assert_eq!((scraper.actions[2].child[1].id, next_id), (102, 103));
}

#[test]
fn a_cycle_and_a_foreign_parent_are_refused() {
    let refusal = |parent| after(change(2, "id_parent", "", parent)).unwrap_err().to_string();
    assert_eq!(refusal("3"), "action 2, id_parent: an action cannot go inside itself: that would be a cycle");
    assert_eq!(refusal("77"), "action 2, id_parent: this scraper has no action 77");
}

#[test]
fn a_change_conflicts_only_if_the_field_has_become_something_else() {
    assert!(matches!(after(change(1, "data_key", "old", "new")), Err(Failure::Conflict(_))));
    assert_eq!(after(change(1, "data_key", "a", "new")).unwrap(), "new list(b c) d");
    assert_eq!(after(change(1, "data_key", "old", "a")).unwrap(), "a list(b c) d");
}
