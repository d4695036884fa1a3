//! The protocols by which other programs ask: embed, the agents' hooks, and MCP.

pub mod embed;
pub mod hook;
mod late;
#[cfg(feature = "mcp")]
pub mod mcp;
mod review_tool;
