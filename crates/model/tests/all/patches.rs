use serde_json::{Value, json};
use trowel_model::{Edit, Failure, Scraper, diff, file};

fn scraper(actions: &Value) -> Scraper {
    file::read(&actions.to_string()).unwrap()
}

fn patched(current: Value, from: Value, to: Value) -> Result<Value, Failure> {
    let mut current = scraper(&current);
    Edit::Patch { from: scraper(&from).actions, to: scraper(&to).actions }.apply(&mut current, &mut 100)?;
    Ok(file::write_actions(&current.actions))
}

#[test]
fn a_patch_leaves_what_others_did() {
    let from = json!([{"id": 1, "selector": "mine"}, {"id": 2}]);
    let to = json!([{"id": 1, "selector": "old", "child": [{"id": 7}, {"id": -1}]}]);
    let current = json!([{"id": 1, "selector": "mine", "note": "theirs"}, {"id": 2}, {"id": 3}]);
    assert_eq!(
        patched(current, from, to),
        Ok(
            json!([{"id": 1, "selector": "old", "note": "theirs", "child": [{"id": 7}, {"id": 100}]}, {"id": 3}])
        )
    );
}

#[test]
fn a_patch_that_would_take_their_work_is_a_conflict() {
    let from = || json!([{"id": 1, "selector": "mine"}]);
    for (current, to) in [
        (json!([{"id": 1, "selector": "theirs"}]), json!([{"id": 1, "selector": "old"}])),
        (json!([{"id": 1, "selector": "mine", "note": "theirs"}]), json!([])),
        (json!([{"id": 1, "selector": "mine", "child": [{"id": 2}]}]), json!([])),
    ] {
        assert!(matches!(patched(current, from(), to), Err(Failure::Conflict(_))));
    }
}

#[test]
fn differences_are_told_in_words() {
    let field =
        |id, key, selector| json!({"id": id, "data_key": key, "data_type": "text", "selector": selector});
    let list = |child| json!({"id": 1, "data_key": "list", "data_type": "array", "child": child});
    let from = json!([
        list(json!([field(2, "a", "a"), field(3, "b", "b"), field(4, "c", "c")])),
        field(5, "gone", "g")
    ]);
    let to = json!([
        list(json!([field(3, "b", "i"), field(2, "a", "a"), field(6, "new", "n")])),
        field(4, "c", "c")
    ]);
    let expected = [
        "Reordered the actions in list",
        "Changed list › b, selector: “b” → “i”",
        "Added list › new: “n”",
        "Moved list › c to c",
        "Removed gone",
    ];
    assert_eq!(diff::scrapers(&scraper(&from), &scraper(&to)), expected);

    let (from, to) = (
        json!({"l": [{"p": 1}, {"p": 2}], "t": [1], "x": "a"}),
        json!({"l": [{"p": null}, {"p": null}], "t": []}),
    );
    assert_eq!(
        diff::data(&from, &to),
        ["l[].p: 1 → null, and 1 more", "t: a list of 1 → a list of 0", "x: “a” → no such key"]
    );
}

#[test]
fn the_schema_in_the_manual_is_the_one_that_the_types_give() {
    let published: Value =
        serde_json::from_str(include_str!("../../../../docs/scraper.schema.json")).unwrap();
    assert!(published == file::schema(), "run: trowel schema > docs/scraper.schema.json");
}
