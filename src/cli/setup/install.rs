//! `install` and `uninstall`: their arguments, and which of their jobs those name.

use clap::Args;

#[cfg(feature = "hosts")]
use super::agent::{self, AgentArgs};
#[cfg(feature = "hosts")]
use super::server::{self, ServerArgs};
use super::whiptail_link::{self, LinkCommand};

#[cfg(feature = "hosts")]
pub const INSTALL_EXAMPLE: &str = "\
Examples:
  asktty install claude
  asktty install whiptail
  asktty install --ssh build
  asktty install --ssh router --from asktty-VERSION-linux-aarch64.tar.gz";

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
pub struct Install {
    #[command(subcommand)]
    link: Option<LinkCommand>,
    #[cfg(feature = "hosts")]
    #[command(flatten)]
    agent: Option<AgentArgs>,
    /// Leave out the hooks that open a plan as a review
    #[cfg(feature = "hosts")]
    #[arg(long)]
    no_plans: bool,
    #[cfg(feature = "hosts")]
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
pub struct Uninstall {
    #[command(subcommand)]
    link: Option<LinkCommand>,
    #[cfg(feature = "hosts")]
    #[command(flatten)]
    agent: Option<AgentArgs>,
}

pub fn install(args: &Install) -> u8 {
    #[cfg(feature = "hosts")]
    if let Some(agent) = &args.agent {
        return agent::install(agent, args.no_plans);
    }
    #[cfg(feature = "hosts")]
    if let Some(host) = &args.server.ssh {
        return server::install(host, args.server.from.as_deref());
    }
    let link = args.link.as_ref().expect("clap requires one of the jobs");
    whiptail_link::install(link)
}

pub fn uninstall(args: &Uninstall) -> u8 {
    #[cfg(feature = "hosts")]
    if let Some(agent) = &args.agent {
        return agent::uninstall(agent);
    }
    let link = args.link.as_ref().expect("clap requires one of the jobs");
    whiptail_link::uninstall(link)
}
