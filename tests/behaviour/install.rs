//! `install` and `uninstall`.

use crate::harness::*;

#[test]
fn pi_gets_a_folder_of_its_own_and_keeps_its_settings() {
    let (home, settings) = (
        Home::new().env("PI_CODING_AGENT_DIR", "~/agent"),
        r#"{"packages": ["npm:@pi9/ask", "npm:other"]}"#,
    );
    home.write("agent/settings.json", settings);
    assert!(
        home.run(&["install", "pi", "--dry-run"], "")
            .stdout
            .contains("Would create")
            && !home.path("agent/extensions").exists()
    );
    let first = home.run(&["install", "pi"], "").stdout;
    assert!(
        first.contains("pi remove npm:@pi9/ask") && !first.contains("other"),
        "{first}"
    );
    let adapter = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/pi")).unwrap();
    adapter.for_each(|file| {
        assert!(
            home.path("agent/extensions/asktty")
                .join(file.unwrap().file_name())
                .exists()
        );
    });
    assert_eq!(
        home.run(&["install", "pi"], "").stdout,
        "Nothing to change.\n"
    );
    assert!((0..2).all(|_| home.run(&["uninstall", "pi"], "").status == 0));
    assert!(
        !home.path("agent/extensions/asktty").exists()
            && home.read("agent/settings.json") == settings
    );
}
