//! An sshd of the caller's own on loopback, behind a relay that can throttle, delay and cut each connection.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    There,
    Back,
}

/// How the relay treats bytes from now on.
#[derive(Default)]
pub struct Line {
    /// Bytes a second, each way.
    pub rate: Option<f64>,
    pub round_trip: Duration,
    /// The connection is cut once, when so many more bytes have gone this way.
    pub cut_after: Option<(Way, usize)>,
    /// Nothing gets through, and neither end is told.
    pub is_stalled: bool,
    is_closed: bool,
}

pub struct Sshd {
    /// The home folder of whoever logs in.
    folder: PathBuf,
    port: u16,
    line: Arc<Mutex<Line>>,
}

fn program(name: &str) -> PathBuf {
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
    let mut found = std::env::split_paths(&path).map(|folder| folder.join(name));
    found.find(|path| path.is_file()).expect("it is installed")
}

fn make_key(path: &Path, passphrase: &str) {
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-q", "-t", "ed25519", "-N", passphrase, "-f"]);
    assert!(keygen.arg(path).status().unwrap().success());
}

impl Sshd {
    /// A login finds `asktty` on its PATH. An empty passphrase is none.
    pub fn start(folder: &Path, asktty: &str, passphrase: &str) -> Self {
        make_key(&folder.join("host_key"), "");
        make_key(&folder.join("user_key"), passphrase);
        let home = folder.display();
        let programs = Path::new(asktty).parent().unwrap().display();
        let settings = format!(
            "HostKey {home}/host_key\nAuthorizedKeysFile {home}/user_key.pub\nAuthenticationMethods publickey\n\
             StrictModes no\nUsePAM no\nPidFile none\nPermitUserRC no\nBanner {home}/banner\n\
             SetEnv HOME={home} LANG=C.UTF-8 PATH={programs}:/usr/bin:/bin\n"
        );
        std::fs::write(folder.join("sshd_config"), settings).unwrap();
        // As root, sshd insists on the empty folder that its package's service would have made.
        let _ = std::fs::create_dir_all("/run/sshd");

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let sshd = Self {
            folder: folder.to_owned(),
            port: listener.local_addr().unwrap().port(),
            line: Arc::default(),
        };
        let folder = sshd.folder.clone();
        let line = sshd.line.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if line.lock().unwrap().is_closed {
                    return;
                }
                serve(&client, &folder, &line);
            }
        });
        sshd
    }

    pub fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap()
    }

    fn host_entry(&self, name: &str) -> String {
        let home = self.folder.display();
        format!(
            "Host {name}\nHostName 127.0.0.1\nPort {}\nIdentityFile {home}/user_key\nIdentitiesOnly yes\nIdentityAgent none\n\
             StrictHostKeyChecking no\nUserKnownHostsFile {home}/known_hosts\n",
            self.port
        )
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        self.line().is_closed = true;
        // A last call lets the thread that accepts them see that it is over.
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

/// Makes an `ssh` in `folder` that knows only these hosts, since the real one reads the user's own settings whatever HOME is.
pub fn make_client(folder: &Path, hosts: &[(&str, &Sshd)]) {
    std::fs::create_dir_all(folder).unwrap();
    let settings = folder.join("ssh_config");
    let entries = hosts.iter().map(|(name, sshd)| sshd.host_entry(name));
    std::fs::write(&settings, entries.collect::<String>()).unwrap();
    let script = format!(
        "#!/bin/sh\nexec {} -F {} \"$@\"\n",
        program("ssh").display(),
        settings.display()
    );
    std::fs::write(folder.join("ssh"), script).unwrap();
    std::fs::set_permissions(folder.join("ssh"), PermissionsExt::from_mode(0o755)).unwrap();
}

/// Each connection has an sshd of its own, which ends with it.
fn serve(client: &TcpStream, folder: &Path, line: &Arc<Mutex<Line>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (sshd_end, _) = listener.accept().unwrap();
    let mut sshd = Command::new(program("sshd"))
        .env_clear()
        .args(["-i", "-f"])
        .arg(folder.join("sshd_config"))
        .arg("-E")
        .arg(folder.join("sshd.log"))
        .stdin(OwnedFd::from(sshd_end.try_clone().unwrap()))
        .stdout(OwnedFd::from(sshd_end))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    std::thread::spawn(move || sshd.wait());
    carry(client, &server, Way::There, line.clone());
    carry(&server, client, Way::Back, line.clone());
}

fn carry(from: &TcpStream, to: &TcpStream, way: Way, line: Arc<Mutex<Line>>) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    to.set_nodelay(true).unwrap();
    let (queue, pieces) = mpsc::channel::<(Instant, Vec<u8>)>();
    std::thread::spawn(move || {
        for (due, piece) in pieces {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            if to.write_all(&piece).is_err() {
                break;
            }
        }
        // The other way ends with it.
        let _ = to.shutdown(Shutdown::Both);
    });
    std::thread::spawn(move || {
        let mut piece = [0; 32];
        let mut free_at = Instant::now();
        while let Ok(count @ 1..) = from.read(&mut piece) {
            let mut line = line.lock().unwrap();
            if line.is_closed || line.is_cut_by(way, count) {
                return;
            }
            let time = line.rate.map_or(0.0, |rate| count as f64 / rate);
            free_at = free_at.max(Instant::now()) + Duration::from_secs_f64(time);
            let due = free_at + line.round_trip / 2;
            if !line.is_stalled && queue.send((due, piece[..count].to_vec())).is_err() {
                return;
            }
        }
    });
}

impl Line {
    fn is_cut_by(&mut self, way: Way, count: usize) -> bool {
        let Some((_, left)) = self.cut_after.filter(|(cut, _)| *cut == way) else {
            return false;
        };
        self.cut_after = left.checked_sub(count).map(|left| (way, left));
        self.cut_after.is_none()
    }
}
