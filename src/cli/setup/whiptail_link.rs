//! `install whiptail` and `uninstall whiptail`: the link under which scripts find asktty.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::{Args, Subcommand};

use crate::cli::output::{INVALID, complain, print};
use crate::cli::whiptail::NAME;
use crate::config::{first_on_path, this_program};
use crate::text::clean;

#[derive(Debug, Subcommand)]
pub enum LinkCommand {
    /// The link under which scripts take asktty for whiptail
    Whiptail(LinkArgs),
}

#[derive(Debug, Args)]
pub struct LinkArgs {
    /// The link's folder
    #[arg(long, value_name = "FOLDER", default_value = "/usr/local/bin")]
    dir: PathBuf,
    /// Only show what would change
    #[arg(long)]
    dry_run: bool,
}

/// What has the link's name.
enum Found {
    Nothing,
    /// With its target.
    OurLink(PathBuf),
    Other,
}

const UNCHANGED: &str = "Nothing to change.";

pub fn install(LinkCommand::Whiptail(args): &LinkCommand) -> u8 {
    let link = args.dir.join(NAME);
    report(&link, create(&link, args))
}

pub fn uninstall(LinkCommand::Whiptail(args): &LinkCommand) -> u8 {
    let link = args.dir.join(NAME);
    report(&link, remove(&link, args))
}

fn report(link: &Path, done: io::Result<String>) -> u8 {
    match done {
        Ok(words) => print(0, |out| writeln!(out, "{}", clean(&words))),
        Err(error) => {
            let advice = match error.kind() {
                io::ErrorKind::PermissionDenied => "; run this as root, or pass --dir",
                _ => "",
            };
            complain(format_args!("{}: {error}{advice}", link.display()));
            INVALID
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// A link to an asktty that has since been moved or removed is ours too.
fn look_at(link: &Path) -> io::Result<Found> {
    match fs::read_link(link) {
        Ok(target) if target.ends_with("asktty") || is_same_file(link, &env::current_exe()?) => {
            Ok(Found::OurLink(target))
        }
        Ok(_) => Ok(Found::Other),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Found::Nothing),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(Found::Other),
        Err(error) => Err(error),
    }
}

fn not_ours() -> io::Error {
    io::Error::other("this is no link to asktty, so it stays as it is")
}

fn create(link: &Path, args: &LinkArgs) -> io::Result<String> {
    let program = PathBuf::from(this_program().map_err(io::Error::other)?);
    let is_outdated = match look_at(link)? {
        Found::Other => return Err(not_ours()),
        Found::OurLink(target) if target == program => return Ok(UNCHANGED.to_owned()),
        Found::OurLink(_) => true,
        Found::Nothing => false,
    };
    let change = format!("{} to {}", link.display(), program.display());
    if args.dry_run {
        return Ok(format!("Would link {change}"));
    }
    fs::create_dir_all(&args.dir)?;
    if is_outdated {
        fs::remove_file(link)?;
    }
    std::os::unix::fs::symlink(&program, link)?;
    if first_on_path(NAME).is_some_and(|first| is_same_file(&first, link)) {
        return Ok(format!("Linked {change}"));
    }
    let folder = args.dir.display();
    Ok(format!(
        "Linked {change}\nScripts will find it once {folder} is on PATH, ahead of any other {NAME}."
    ))
}

fn remove(link: &Path, args: &LinkArgs) -> io::Result<String> {
    match look_at(link)? {
        Found::Other => Err(not_ours()),
        Found::Nothing => Ok(UNCHANGED.to_owned()),
        Found::OurLink(_) if args.dry_run => Ok(format!("Would remove {}", link.display())),
        Found::OurLink(_) => {
            fs::remove_file(link)?;
            Ok(format!("Removed {}", link.display()))
        }
    }
}
