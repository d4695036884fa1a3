//! A setup wizard at 9600 bit/s, through whiptail and through our stand-in.

use std::time::{Duration, Instant};

use crate::links::{SLOW, shell};
use crate::{ASKTTY, heading, median};

const ROUNDS: usize = 3;
const KEY_PAUSE: Duration = Duration::from_millis(150);

const SCRIPT: &str = r#"
ask() { $WHIPTAIL --backtitle 'Router setup' --title 'First boot' "$@" 3>&1 1>&2 2>&3; }
ask --msgbox 'This sets the router up. Nothing is changed before the last step.' 20 60
part=$(ask --menu 'What do you want to set up?' 18 78 8 --ok-button Select --cancel-button Finish \
    '1 System' 'Host name, password and start-up' '2 Display' 'Resolution and screen blanking' \
    '3 Network' 'Addresses, wireless and proxies' '4 Storage' 'Disks, partitions and swap' \
    '5 Region' 'Language, keyboard and time zone' '6 Update' 'Fetch the newest packages')
name=$(ask --inputbox 'Please enter a host name' 20 60 router)
word=$(ask --passwordbox 'Please enter a password for root' 10 60)
mode=$(ask --radiolist 'How does it get its address?' 15 60 3 \
    dhcp 'From the network' on static 'A fixed address' off none 'No address' off)
more=$(ask --checklist 'Which services shall start?' 18 70 5 ssh 'Remote login' on ntp 'Network time' off \
    dns 'Name cache' off vpn 'Tunnel to the office' off web 'Status page' off)
ask --yesno 'Write these settings now?' 20 60 && echo "done: $part $name $word $mode $more"
"#;

/// For each box: its question, its last button, and the keys that answer it. `v` stands for Down.
const STEPS: [(&str, &str, &str); 7] = [
    ("sets the router up", "<Ok>", "\r"),
    ("want to set up", "<Finish>", "vv\r"),
    ("host name", "<Cancel>", "-7\r"),
    ("password for root", "<Cancel>", "pass\r"),
    ("get its address", "<Cancel>", "v \r"),
    ("services shall start", "<Cancel>", "v \r"),
    ("these settings now", "<No>", "\r"),
];
const RESULT: &str = r#"done: 3 Network router-7 pass static "ssh" "ntp""#;

/// Seconds and bytes. The person waits for each box, and then types without looking.
fn run_through(whiptail: &str) -> (f64, f64) {
    let mut wizard = shell(&format!("WHIPTAIL='{whiptail}'{SCRIPT}"), Some(SLOW));
    for (question, button, keys) in STEPS {
        wizard.wait_for(|screen| screen.contains(question) && screen.contains(button));
        for (number, key) in keys.bytes().enumerate() {
            if number > 0 {
                wizard.run_until(Instant::now() + KEY_PAUSE);
            }
            match key {
                b'v' => wizard.send(wizard.down_key()),
                key => wizard.send(&[key]),
            }
        }
    }
    wizard.wait_for(|screen| screen.contains(RESULT));
    (wizard.started.elapsed().as_secs_f64(), wizard.sent as f64)
}

pub fn times() {
    heading(
        "A wizard of seven boxes at 9600 bit/s: medians of 3",
        &["seconds", "bytes"],
    );
    let ours = format!("{ASKTTY} whiptail");
    for (name, command) in [("asktty whiptail", ours.as_str()), ("whiptail", "whiptail")] {
        let (seconds, bytes) = (0..ROUNDS).map(|_| run_through(command)).unzip();
        println!("| {name} | {:.1} | {:.0} |", median(seconds), median(bytes));
    }
}
