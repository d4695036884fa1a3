//! A real tmux, on a socket of its own.

use crate::harness::*;

pub struct Tmux {
    pub home: Home,
}

impl Tmux {
    pub fn start(home: &Home, line: &str) -> Self {
        home.write(
            "tmux.conf",
            "set -g status off\nset -s escape-time 10\nset -g default-shell /bin/sh\n",
        );
        let (tmux, (cols, rows)) = (Self { home: home.clone() }, home.size);
        let line = format!("{line}; exec cat");
        tmux.run(&[
            "-f",
            "tmux.conf",
            "new-session",
            "-d",
            "-x",
            &cols.to_string(),
            "-y",
            &rows.to_string(),
            &line,
        ]);
        tmux
    }

    pub fn socket(&self) -> String {
        self.home.path("tmux.sock").display().to_string()
    }

    pub fn run(&self, args: &[&str]) -> String {
        let output = self
            .home
            .command("tmux", &[&["-S", &self.socket()], args].concat())
            .output()
            .expect("tmux is installed");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout)
            .trim_end()
            .to_owned()
    }

    pub fn keys(&self, keys: &[&str]) -> &Self {
        self.run(&[&["send-keys"], keys].concat());
        self
    }

    /// Waits until the pane, with its history, satisfies a check.
    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        let _show_on_failure = ShowOnFailure(self);
        eventually(what, || {
            holds(&self.run(&["capture-pane", "-p", "-S", "-"])).then_some(())
        });
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.until(text, |screen| screen.contains(text))
    }
}

struct ShowOnFailure<'a>(&'a Tmux);

impl Drop for ShowOnFailure<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            drop(
                self.0
                    .home
                    .command(
                        "tmux",
                        &["-S", &self.0.socket(), "capture-pane", "-p", "-S", "-"],
                    )
                    .status(),
            );
        }
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        drop(
            self.home
                .command("tmux", &["-S", &self.socket(), "kill-server"])
                .output(),
        );
    }
}
