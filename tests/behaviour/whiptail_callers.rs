//! A program that was written for whiptail, unchanged, with our link first on its PATH.

use std::os::unix::fs::PermissionsExt;

use crate::harness::*;

const TEMPLATES: &str = "\
Template: t/note
Type: note
Description: Read this
 It has a long part too.

Template: t/error
Type: error
Description: That failed

Template: t/text
Type: text
Description: Copying the files

Template: t/boolean
Type: boolean
Default: false
Description: Start at boot?

Template: t/string
Type: string
Default: host
Description: Which name?

Template: t/password
Type: password
Description: Which password?

Template: t/select
Type: select
Choices: -dashed, Berlin, Tokyo
Default: Berlin
Description: Which city?

Template: t/multiselect
Type: multiselect
Choices: ssh server, ntp, mail
Default: ntp
Description: Which services?
";

const CONFIG: &str = r#"#!/bin/sh
. /usr/share/debconf/confmodule
for type in note error text boolean string password select multiselect; do
    db_input critical t/$type
    db_go
    db_get t/$type
    echo "$type=$RET" >>answers
done
db_progress START 0 4 t/text
db_progress SET 2
read go <feed
db_progress STOP
"#;

#[test]
#[ignore = "needs debconf"]
fn debconf_asks_each_type_of_question_and_shows_its_progress() {
    let home = Home::new().env("DEBIAN_FRONTEND", "dialog");
    let database = |name: &str| {
        let file = home.path(&format!("{name}.dat"));
        format!(
            "\nName: {name}\nDriver: File\nFilename: {}\n",
            file.display()
        )
    };
    let settings = "Config: config\nTemplates: templates\n".to_owned();
    let settings = home.write(
        "debconf.conf",
        settings + &database("config") + &database("templates"),
    );
    home.write("t.templates", TEMPLATES);
    let script = home.write("t.config", CONFIG);
    std::fs::set_permissions(script, PermissionsExt::from_mode(0o755)).unwrap();
    home.run(&["install", "whiptail", "--dir", "bin"], "");

    let home = home.env("DEBCONF_SYSTEMRC", settings);
    let mut term = home.shell(
        "mkfifo feed; PATH=$PWD/bin:$PATH /usr/share/debconf/frontend ./t.config; echo status $?",
    );
    term.sees("It has a long part too.").press(&[ENTER]);
    term.sees("That failed").press(&[ENTER]);
    term.sees("Copying the files").press(&[ENTER]);
    term.sees("Start at boot?").press(&[LEFT, ENTER]);
    term.sees("❯ host").press(&["name", ENTER]);
    term.sees("Which password?").press(&["pass word", ENTER]);
    term.sees("❯ Berlin").press(&[UP, ENTER]);
    term.sees("[x] ntp").press(&[" ", ENTER]);
    term.sees("█─").sees(" 50%");
    home.write("feed", "\n");
    term.shows(&["status 0"]).finish();
    assert_eq!(
        home.read("answers"),
        "note=\nerror=\ntext=\nboolean=true\nstring=hostname\npassword=pass word\nselect=-dashed\nmultiselect=ssh server, ntp\n"
    );
}
