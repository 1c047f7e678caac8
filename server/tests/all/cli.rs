use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use trowel_model::{file, tree};

use crate::support::PASSWORD;

/// The built binary, run in a folder of its own.
pub struct Shell(TempDir);

pub struct Done {
    status: i32,
    out: String,
    messages: String,
}

impl Done {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn expect(self, status: i32, message: &str) -> Self {
        assert!(
            self.status == status && self.messages.contains(message),
            "status {}: {}",
            self.status,
            self.messages
        );
        self
    }
}

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trowel"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Done {
        let mut child = self.command(arguments).spawn().unwrap();
        let _may_stop_before_reading = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Done {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            messages: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn run(&self, arguments: &str) -> Done {
        self.pipe("", arguments)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
}

const RULES: &str = r#"[{"selector": "a", "data_key": "é", "data_type": "url", "is_required": true}]"#;

#[test]
fn extract_gives_a_line_for_each_page_in_order_and_needs_no_database() {
    let shell = Shell::new();
    shell.write("rules.json", RULES);
    (10..60).for_each(|number| {
        shell.write(
            &format!("pages/{number}.html"),
            format!("{}<a href={number}>", "<p>".repeat(number * number % 900)),
        )
    });
    shell.write("pages/style.css", "");
    shell.write("pages/.hidden", "");
    let lines = shell
        .pipe(
            "<a href=piped>",
            "extract rules.json - pages http://shop.trowel.test/ --url https://a.example/b/",
        )
        .expect(0, "")
        .lines();
    assert_eq!(lines[0], json!({"page": "-", "data": {"é": "https://a.example/b/piped"}, "errors": {}}));
    let expected = (10..60)
        .map(|number| format!("https://a.example/b/{number}"))
        .chain(["http://shop.trowel.test/".into()]);
    assert_eq!(
        lines[1..].iter().map(|line| line["data"]["é"].as_str().unwrap()).collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );
    assert!(!shell.0.path().join("trowel-data").exists());
}

#[test]
fn a_page_that_fails_does_not_stop_the_others() {
    let shell = Shell::new();
    shell.write("rules.json", RULES);
    shell.write("huge.html", vec![b'x'; 21 << 20]);
    let lines = shell
        .pipe("<p>", "extract rules.json huge.html file:///a -")
        .expect(1, "huge.html: the page is larger than 20 MB")
        .lines();
    assert_eq!(
        lines[1]["errors"]["page"]["message"],
        "only http and https addresses can be opened, not “file”"
    );
    assert_eq!(
        lines[2],
        json!({"page": "-", "data": {}, "errors": {"1": {"message": "nothing matches this required action", "count": 1}}})
    );
}

#[test]
fn a_wrong_call_or_invalid_rules_give_status_2_and_no_data() {
    let shell = Shell::new();
    shell.write("rules.json", RULES);
    shell.write("invalid.json", r#"[{"selector": "a >"}, {"selector": "//a[", "selector_type": "xpath"}]"#);
    shell.write("latin1.json", b"[{\"note\": \"\xe9\"}]");
    for (arguments, message) in [
        (
            "extract invalid.json -",
            "invalid.json: action 1, selector: expected a selector but found the end, at character 4\ntrowel: invalid.json: action 2,",
        ),
        ("extract latin1.json -", "latin1.json: the file is not UTF-8"),
        ("extract missing.json -", "missing.json: No such file"),
        ("extract rules.json missing.html", "missing.html: No such file"),
        ("extract - -", "only once"),
        ("extract rules.json - --allow-net home", "expected a network"),
        ("export books", "there is no data folder"),
    ] {
        assert_eq!(shell.run(arguments).expect(2, message).out, "");
    }
}

#[test]
fn rules_saved_by_windows_programs_are_read() {
    let shell = Shell::new();
    let marked = format!("\u{feff}{}", RULES.replace(", ", ",\r\n"));
    shell.write("utf8.json", &marked);
    shell.write("utf16.json", marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["utf8", "utf16"] {
        assert_eq!(
            shell.pipe("<a href=x>", &format!("extract {name}.json -")).expect(0, "").lines()[0]["data"],
            json!({"é": "x"})
        );
    }
}

#[test]
fn an_export_imports_to_an_equal_scraper() {
    let shell = Shell::new();
    let original = include_str!("../../../crates/service/src/demo.json");
    shell.pipe(RULES, "import - --name Other --data second").expect(0, "published “other”");
    shell.pipe(original, "import -").expect(0, "published “demo-shop”");
    shell.pipe(&shell.run("export demo-shop").out, "import - --data second").expect(0, "");
    let without_ids = |text: &str| {
        let mut scraper = file::read(text).unwrap();
        tree::for_each_mut(&mut scraper.actions, &mut |action| action.id = 0);
        scraper
    };
    assert_eq!(
        without_ids(&shell.run("export demo-shop --data second --published").out),
        without_ids(original)
    );
}

#[test]
fn an_import_replaces_only_when_asked_and_publishes_only_what_is_valid() {
    let shell = Shell::new();
    shell.write("books.json", RULES);
    shell.run("import books.json").expect(0, "“books”");
    shell.run("import books.json").expect(2, "ident: another scraper has the ident “books”");
    shell
        .pipe(r#"[{"selector": "::text"}]"#, "import - --ident books --replace")
        .expect(2, "stored as a draft");
    assert!(shell.run("export books").expect(0, "not published").out.contains("::text"));
    assert!(shell.run("export books --published").out.contains("is_required"));
    shell.run("export cars").expect(2, "the scraper “cars” does not exist");
}

#[test]
fn users_are_managed() {
    let shell = Shell::new();
    shell.pipe(PASSWORD, "user add root --role admin").expect(0, "Added");
    shell.pipe(PASSWORD, "user add ROOT").expect(2, "another user has this name");
    shell.pipe("short", "user add guest").expect(2, "at least 8");
    for arguments in
        ["add guest", "add gone", "role guest editor", "password guest", "disable guest", "remove gone"]
    {
        shell.pipe(PASSWORD, &format!("user {arguments}")).expect(0, "");
    }
    shell.run("user remove root").expect(2, "no active admin");
    assert_eq!(shell.run("user list").out, "guest\teditor\tdisabled\nroot\tadmin\tactive\n");
}
