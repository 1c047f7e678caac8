use serde_json::{Value, json};

use crate::{program, value};

/// Each case is an input with its value, or with a part of its error after `!`.
#[track_caller]
fn check(modifier: Value, cases: Value) {
    for case in cases.as_array().unwrap() {
        let found = value(
            json!([case[0]]).to_string(),
            json!({"selector_type": "jsonpath", "selector": "$[0]", "data_type": "json", "modifiers": [modifier]}),
        );
        match case[1].as_str().and_then(|expected| expected.strip_prefix('!')) {
            Some(part) => assert!(
                found["error"].as_str().is_some_and(|error| error.contains(part)),
                "{}: {found}",
                case[0]
            ),
            None => assert_eq!(found, case[1], "{}", case[0]),
        }
    }
}

#[test]
fn numbers() {
    check(
        json!({"op": "number"}),
        json!([
            ["$1,234.50", 1234.5],
            ["1.234,50 €", 1234.5],
            ["12,5", 12.5],
            ["1 234,50 zł", 1234.5],
            ["1\u{a0}234", 1234],
            ["CHF 1'234.50", 1234.5],
            ["1,234,567", 1_234_567],
            ["₹1,23,456", 123_456],
            ["0.125", 0.125],
            ["1234.567", 1234.567],
            ["12.00", 12],
            ["$.99", 0.99],
            ["Rs.99", 99],
            ["-5", -5],
            ["−$5.5", -5.5],
            ["A-5", 5],
            ["Tea - $5", 5],
            ["5, 6", 5],
            ["2026 100", 2026],
            ["１，２００，０００円", 1_200_000],
            ["1e3", 1000],
            [1.234, 1.234],
            [["1", "2"], [1, 2]],
            ["", null],
            ["9007199254740993", 9_007_199_254_740_993_i64],
            ["1,234", "!“1,234” can mean 1234 or 1.234"],
            ["1.234", "!can mean 1.234 or 1234"],
            ["-R$ 5,00", -5],
            [",5", 0.5],
            ["1\n234,50", 1234.5],
            ["12€99", 12.99],
            ["1½ cups", 1.5],
            ["¾", 0.75],
            ["2 1/4", 2.25],
            ["4.5/5", 4.5],
            ["5km", 5],
            ["4/5", "!can mean 4 or 0.8"],
            ["1.2K views", "!can mean 1.2 or 1200"],
            ["1万2000円", "!can mean 1 or 10000"],
            ["free", "!“free” is not a number"],
            ["1.2.3", "!not a number"],
        ]),
    );
    check(
        json!({"op": "number", "decimal": ","}),
        json!([["1,234", 1.234], ["1.234", 1234], ["12.5", "!not a number"]]),
    );
}

#[test]
fn dates() {
    check(
        json!({"op": "date"}),
        json!([
            ["2026-03-04", "2026-03-04"],
            ["13/04/2026", "2026-04-13"],
            ["4/13/2026", "2026-04-13"],
            ["04.04.2026", "2026-04-04"],
            ["26/03/04", "!can mean 2004-03-26 or 2026-03-04"],
            ["2026年3月4日", "2026-03-04"],
            ["Posted March 4th, 2026 at 1:05 pm", "2026-03-04T13:05:00"],
            ["4 Sept. 2026", "2026-09-04"],
            ["4. März 2026", "2026-03-04"],
            ["4 de marzo de 2026", "2026-03-04"],
            ["04-Mar-2026 10:00-12:00", "2026-03-04T10:00:00"],
            ["2026-03-04T00:30:00.5+05:30", "2026-03-04T00:30:00.5+05:30"],
            ["2026-03-04T10:00Z", "2026-03-04T10:00:00Z"],
            ["Wed, 04 Mar 2026 10:00:00 -0500", "2026-03-04T10:00:00-05:00"],
            ["03/04/2026", "!can mean 2026-04-03 or 2026-03-04"],
            ["04-Mar-26", "2026-03-04"],
            ["March 4,2026", "2026-03-04"],
            ["Mar-04-2026", "2026-03-04"],
            ["2026-Mar-04", "2026-03-04"],
            ["20260304", "2026-03-04"],
            ["Wed Mar 04 10:00:00 +0000 2026", "2026-03-04T10:00:00Z"],
            ["4 Mar 2026 10:00:00 CEST", "2026-03-04T10:00:00+02:00"],
            ["4 Mar 2026 10:00:00 IST", "2026-03-04T10:00:00"],
            ["March 4, 2026 10:00 GMT+2", "2026-03-04T10:00:00+02:00"],
            ["2026-03-04 10:00:00-05", "2026-03-04T10:00:00-05:00"],
            ["2026-03-04 10:00 -0500", "2026-03-04T10:00:00-05:00"],
            ["2026年3月4日 下午3:00", "2026-03-04T15:00:00"],
            ["March 4, 2026 9pm", "2026-03-04T21:00:00"],
            ["4 mars 2026 à 14h30", "2026-03-04T14:30:00"],
            ["4 March 2026 (updated 2026-05-06)", "2026-03-04"],
            ["31/02/2026", "!not a date"],
            ["yesterday", "!not a date"],
        ]),
    );
    check(
        json!({"op": "date", "order": "mdy"}),
        json!([["03/04/2026", "2026-03-04"], ["2026-04-03", "2026-04-03"], ["13/04/2026", "!not a date"]]),
    );
    check(
        json!({"op": "date", "format": "%Y%m%d"}),
        json!([["20260304", "2026-03-04"], ["soon", "!in the format %Y%m%d"]]),
    );
    check(json!({"op": "date", "format": "%B %Y"}), json!([["March 2026", "2026-03"]]));
    check(json!({"op": "date", "format": "%s"}), json!([[86_400, "1970-01-02T00:00:00Z"]]));
}

#[test]
fn durations() {
    check(
        json!({"op": "duration"}),
        json!([
            ["PT1H30M", 90],
            ["P1DT0H20M", 1460],
            ["PT90S", 1.5],
            ["Total: 1 hr 5 mins", 65],
            ["1h30", 90],
            ["1½ hours", 90],
            ["1,5 Std.", 90],
            ["2 days, 1 hour", 2940],
            ["45", 45],
            [45, 45],
            ["1:02:30", 62.5],
            ["1時間5分", 65],
            ["1:30 h", 90],
            ["3:45 min", 3.75],
            [".5 hours", 30],
            ["1-1/2 hours", 90],
            ["1 and 1/2 hours", 90],
            ["½ hour", 30],
            ["2 Tagen 3 Stunden", 3060],
            ["1 hour, serves 4", "!not a single"],
            ["2 hours 350°F", "!not a single"],
            ["one hour 30 minutes", "!not a single"],
            ["1 hour and a half", "!not a single"],
            ["10 à 15 minutes", "!not a single"],
            ["1,440 minutes", "!not a single"],
            ["1:30", "!can mean 90 minutes or 1.5 minutes"],
            ["10-15 min", "!not a single duration"],
            ["5 min prep, 10 min cook", "!not a single"],
            ["a while", "!not a duration"],
        ]),
    );
}

#[test]
fn text() {
    check(json!({"op": "squish"}), json!([[" a \n\u{a0}b ", "a b"]]));
    check(json!({"op": "lower"}), json!([["ÉA", "éa"]]));
    check(json!({"op": "upper"}), json!([["ßa", "SSA"]]));
    check(json!({"op": "unescape"}), json!([["a&amp;b&#39;", "a&b'"]]));
    check(json!({"op": "truncate", "length": 2}), json!([["żółw", "żó"]]));
    check(json!({"op": "split", "separator": ","}), json!([["a, b,,c ", ["a", "b", "c"]]]));
    check(json!({"op": "join", "separator": "+"}), json!([[["a", null, [1, 2]], "a+1+2"], ["a", "a"]]));
    check(
        json!({"op": "default", "value": 0}),
        json!([[null, 0], ["", 0], ["a", "a"], [["a", null], ["a", 0]]]),
    );
    check(
        json!({"op": "replace", "pattern": "(?<n>\\d)", "with": "$1x$<n>$&$$$2"}),
        json!([["1-2", "1x11$$2-2x22$$2"]]),
    );
}

#[test]
fn a_modifier_that_cannot_work_is_refused() {
    for (modifier, expected) in [
        (json!({"op": "replace", "pattern": "a)"}), "modifier 1 (replace): "),
        (json!({"op": "split", "separator": ""}), "the separator is empty"),
        (json!({"op": "number", "decimal": "x"}), "the decimal sign is"),
        (json!({"op": "date", "format": "DD.MM.YYYY"}), "as strftime does"),
    ] {
        let error = program(&json!([{"data_type": "text", "modifiers": [modifier]}])).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}
