use serde_json::{Value, json};
use trowel_model::{Action, ActionKind, Condition, Modifier, Scraper, file, tree};

fn read(content: Value) -> Scraper {
    file::read(&content.to_string()).unwrap()
}

fn refusal(content: Value) -> String {
    file::read(&content.to_string()).unwrap_err().to_string()
}

fn ids(actions: &[Action]) -> Vec<(i64, usize)> {
    tree::walk(actions).map(|visit| (visit.action.id, visit.depth)).collect()
}

#[test]
fn a_file_a_bare_list_and_an_rpc_reply_give_the_same_actions() {
    let list = json!([{"selector": "h1", "data_key": "title", "data_type": "text"}]);
    let expected = read(json!({"format": 1, "name": "A", "actions": list})).actions;
    assert_eq!(expected.len(), 1);
    assert_eq!(read(list.clone()).actions, expected);
    assert_eq!(read(json!({"jsonrpc": "2.0", "id": 1, "result": list})).actions, expected);
}

#[test]
fn rows_from_mysql_are_read() {
    let actions = read(json!([
        {"id": "8", "id_scraper": "2", "id_parent": "7", "order_index": "2", "action": "scrollto", "data_type": "",
         "is_required": "0", "condition_type": "", "condition_value": "", "modifiers": ""},
        {"id": "9", "id_parent": "7", "order_index": "1", "is_required": "1", "condition_type": "count",
         "condition_value": "3", "modifiers": "[{\"op\": \"Truncate \", \"length\": \"5\"}]"},
        {"id": "7", "id_parent": "", "child": ""},
    ]))
    .actions;
    assert_eq!(ids(&actions), [(7, 0), (9, 1), (8, 1)]);
    let [first, second] = [&actions[0].child[0].rule, &actions[0].child[1].rule];
    assert_eq!(
        (first.is_required, first.condition_type, first.condition_value),
        (true, Some(Condition::Count), Some(3))
    );
    assert_eq!(first.modifiers, [Modifier::Truncate { length: 5 }]);
    assert_eq!((second.action, second.is_required, second.data_type), (ActionKind::ScrollTo, false, None));
}

#[test]
fn an_action_with_no_id_takes_its_depth_first_position_unless_that_is_taken() {
    assert_eq!(
        ids(&read(json!([{"child": [{}, {"id": 40}]}, {}])).actions),
        [(1, 0), (2, 1), (40, 1), (4, 0)]
    );
    assert_eq!(ids(&read(json!([{}, {"id": 1}])).actions), [(3, 0), (1, 0)]);
}

#[test]
fn siblings_go_by_order_index_and_then_by_file_order() {
    let actions = read(json!([{"order_index": 5}, {"order_index": 1}, {"order_index": 1}, {}])).actions;
    assert_eq!(ids(&actions), [(2, 0), (3, 0), (4, 0), (1, 0)]);
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let deep = (0..40).fold(json!([]), |child, _| json!([{"child": child}]));
    for (content, expected) in [
        (
            json!({"actions": [{"child": [{"data_typ": 1}]}]}),
            "actions[0].child[0].data_typ: unknown key “data_typ”; the nearest known key is “data_type”",
        ),
        (json!({"start_url": [], "actions": []}), "the nearest known key is “start_urls”"),
        (
            json!({"fetch": {"delay": 1}, "actions": []}),
            "fetch.delay: unknown key “delay”; the nearest known key is “delay_ms”",
        ),
        (
            json!({"start_urls": [7, {"urll": ""}], "actions": []}),
            "start_urls[0]: expected an object, found 7",
        ),
        (
            json!([{"modifiers": [{"op": "numbr"}]}]),
            "[0].modifiers: modifier 1: unknown op “numbr”; the nearest is “number”",
        ),
        (json!([{"modifiers": [{"op": "number", "decimals": ","}]}]), "the nearest known key is “decimal”"),
        (json!([{"data_type": "string"}]), "[0].data_type: “string” is not one of clean_text, text,"),
        (json!([{"is_required": "perhaps"}]), "[0].is_required: expected true or false"),
        (json!([{"selector": "a\0"}]), "NUL"),
        (
            json!([{"id": 1, "id_parent": 2}, {"id": 2, "id_parent": 1}]),
            "action 1, id_parent: its parents form a cycle",
        ),
        (json!([{"id": 1, "id_parent": 9}]), "action 1, id_parent: this scraper has no action 9"),
        (json!([{"id": 3}, {"id": 3}]), "action 3, id: two actions have this id"),
        (json!({"format": 2, "new": true}), "format: this Trowel reads format 1, not 2"),
        (json!({"name": "A"}), "actions: the file has no list of actions"),
        (json!({"jsonrpc": "2.0", "error": {"code": 1}}), "this JSON-RPC reply is an error"),
        (deep, "at most 32 deep"),
        (json!(vec![json!({}); 5001]), "at most 5000 actions"),
    ] {
        let message = refusal(content);
        assert!(message.contains(expected), "{message}");
    }
    assert!(file::read("[\n{]").unwrap_err().message.contains("line 2 column 2"));
    assert!(file::read(&"[".repeat(100_000)).unwrap_err().message.contains("at most 32 deep"));
}
