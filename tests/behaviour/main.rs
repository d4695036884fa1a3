//! The real binary, as people and programs meet it. Ignored tests need more than Rust: `tests/run` runs them too.

#[path = "../support/emulator.rs"]
mod emulator;
mod harness;
#[cfg(feature = "mcp")]
mod mcp_client;
#[path = "../support/mosh.rs"]
mod mosh;
mod pi_host;
#[path = "../support/pi.rs"]
mod pi_program;
#[path = "../support/pty.rs"]
mod pty;
#[path = "../support/sshd.rs"]
mod sshd;
mod tmux_server;

mod as_asked;
mod bad_disks;
mod bad_input;
mod bent_forms;
mod channel;
mod choose;
mod choose_flags;
mod choose_preview;
mod crowds;
mod deliberate;
mod devices;
mod dialects;
mod doctor;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod downloads;
mod editor;
mod embed;
#[cfg(feature = "mcp")]
mod embed_reviews;
mod faithful;
mod filter;
mod flows;
mod follow_ups;
mod history;
mod hook;
mod huge_lists;
mod huge_texts;
mod in_a_shell;
mod inbox;
mod install;
#[cfg(feature = "mcp")]
mod install_agents;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod install_by_ssh;
#[cfg(feature = "mcp")]
mod install_plans;
mod journal;
mod keyboards;
mod library;
mod lifecycle;
mod line_mode;
mod line_note_results;
mod line_notes;
mod long_prompts;
mod markdown;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "mcp")]
mod mcp_elicitation;
#[cfg(feature = "mcp")]
mod mcp_late;
#[cfg(feature = "mcp")]
mod mcp_protocol;
#[cfg(feature = "mcp")]
mod mcp_reviews;
mod minimal;
mod notes;
mod packaging;
#[cfg(feature = "mcp")]
mod panes;
mod panes_by_command;
mod pi_context;
mod pi_dialects;
mod pi_dialog;
mod pi_history;
mod pi_reviews;
mod plan_hooks;
mod popups;
mod previews;
mod queue;
mod reader;
mod reading;
mod relays;
mod remotes;
mod remotes_by_ssh;
mod remotes_unsent;
mod review;
mod review_diffs;
mod review_rounds;
mod same_keys;
mod script_flags;
mod scripts;
#[cfg(feature = "mcp")]
mod secrets;
mod settings;
#[cfg(target_os = "linux")]
mod shared_home;
mod shell_scripts;
mod ssh;
mod summary;
mod terminal;
mod tmux;
mod trace;
mod typing_ahead;
mod upkeep;
mod usage;
mod waiting;
mod whiptail;
mod whiptail_callers;
mod whiptail_parity;
mod wizard;
