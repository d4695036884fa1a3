//! The working tree's changes as one diff, with untracked files. Nothing is written to the repository.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// So many unchanged lines come along on each side of a change, since the review may be shown on another machine.
const SPARE_CONTEXT: &str = "--unified=200";
/// They undo whatever the person's settings do to the shape of a diff.
const PLAIN_DIFF: [&str; 6] = [
    "--no-color",
    "--no-ext-diff",
    "--submodule=short",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    "--find-renames",
];

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null());
    command
}

fn output(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(complaint.trim().to_owned()))
}

fn line(command: &mut Command) -> io::Result<OsString> {
    let mut bytes = output(command)?;
    bytes.pop_if(|last| *last == b'\n');
    Ok(OsString::from_vec(bytes))
}

/// Against `revision`, or else the last commit.
pub fn working_tree_diff(revision: Option<&str>) -> io::Result<Vec<u8>> {
    let root = PathBuf::from(line(
        git(Path::new(".")).args(["rev-parse", "--show-toplevel"]),
    )?);
    let base = match revision {
        Some(revision) => revision.into(),
        None => last_commit(&root)?,
    };
    let scratch = Scratch::of(&root)?;
    scratch.add_untracked_files()?;
    let mut diff = scratch.git();
    diff.arg("diff").args(PLAIN_DIFF).arg(SPARE_CONTEXT);
    output(diff.arg("--end-of-options").arg(base).arg("--"))
}

/// Before the first commit, it is an empty tree.
fn last_commit(root: &Path) -> io::Result<OsString> {
    line(git(root).args(["rev-parse", "--verify", "HEAD"]))
        .or_else(|_| line(git(root).args(["hash-object", "-t", "tree", "--stdin"])))
}

/// A copy of the index, with a place of its own for new objects.
struct Scratch<'a> {
    root: &'a Path,
    objects: PathBuf,
    folder: tempfile::TempDir,
}

impl<'a> Scratch<'a> {
    fn of(root: &'a Path) -> io::Result<Self> {
        let path_of = |name: &str| -> io::Result<PathBuf> {
            Ok(root.join(line(git(root).args(["rev-parse", "--git-path", name]))?))
        };
        let folder = tempfile::tempdir()?;
        let index = path_of("index")?;
        if index.exists() {
            let copy = folder.path().join("index");
            fs::copy(&index, &copy)?;
            // By this time, git knows which files may have changed without showing it.
            File::open(copy)?.set_modified(index.metadata()?.modified()?)?;
        }
        Ok(Self {
            root,
            objects: path_of("objects")?,
            folder,
        })
    }

    fn git(&self) -> Command {
        let mut command = git(self.root);
        command
            .env("GIT_INDEX_FILE", self.folder.path().join("index"))
            .env("GIT_OBJECT_DIRECTORY", self.folder.path())
            .env("GIT_ALTERNATE_OBJECT_DIRECTORIES", &self.objects)
            .args(["-c", "core.splitIndex=false", "--literal-pathspecs"]);
        command
    }

    fn add_untracked_files(&self) -> io::Result<()> {
        let listed = output(
            self.git()
                .args(["ls-files", "-z", "--others", "--exclude-standard"]),
        )?;
        // A folder is listed only if it is a repository of its own.
        let paths = listed.split_inclusive(|byte| *byte == 0);
        let files: Vec<&[u8]> = paths.filter(|path| !path.ends_with(b"/\0")).collect();
        if files.is_empty() {
            return Ok(());
        }
        let list = self.folder.path().join("untracked");
        fs::write(&list, files.concat())?;
        let mut add = self.git();
        add.args([
            "add",
            "--intent-to-add",
            "--pathspec-from-file=-",
            "--pathspec-file-nul",
        ]);
        output(add.stdin(File::open(list)?)).map(drop)
    }
}
