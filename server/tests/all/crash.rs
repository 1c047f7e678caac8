use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use serde_json::json;
use trowel_model::{Draft, tree};

use crate::cli::Shell;
use crate::support::{PASSWORD, Visitor};

struct Server(Child);

impl Drop for Server {
    /// On Unix this is `kill -9`.
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn start(shell: &Shell) -> (Server, Visitor) {
    let mut server = Server(shell.command("serve --listen 127.0.0.1:0").spawn().unwrap());
    let first_line = BufReader::new(server.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let visitor =
        Visitor::new(first_line.strip_prefix("Trowel is at ").expect(&first_line).trim_end_matches('/'));
    (server, visitor)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs the wasm target, which ./dev test sets up"]
async fn a_confirmed_save_survives_kill_9_and_no_save_is_kept_in_part() {
    const SUBTREE: usize = 4;
    let shell = Shell::new();
    shell.pipe(PASSWORD, "user add admin --role admin");
    shell.pipe(r#"[{"child": [{}, {"child": [{}]}]}]"#, "import - --name One");
    let (mut confirmed, mut cookie) = (1, String::new());
    for round in 0..6 {
        let (server, mut visitor) = start(&shell);
        visitor.cookie = cookie;
        if round == 0 {
            visitor.log_in("admin", PASSWORD).await;
        }
        cookie = visitor.cookie.clone();
        let draft: Draft =
            serde_json::from_value(visitor.call("load_draft", json!({"id": 1})).await.1).unwrap();
        assert!(
            (confirmed..=confirmed + 1).contains(&draft.revision),
            "{} after {confirmed} were confirmed",
            draft.revision
        );
        assert_eq!(tree::walk(&draft.scraper.actions).count(), SUBTREE * draft.revision as usize);

        confirmed = draft.revision;
        let edit = json!({"id": 1, "revision": 0, "edit": {"Duplicate": {"id": 1}}});
        let mut server = Some(server);
        while let Ok(response) = visitor.post("/api/save_edit").json(&edit).send().await {
            assert_eq!(response.status(), 200);
            confirmed += 1;
            if let Some(server) = server.take() {
                tokio::spawn(async move {
                    tokio::time::sleep(Duration::from_millis(round * 17)).await;
                    drop(server);
                });
            }
        }
    }
    assert!(confirmed > 6);
}
