//! The settings of the pi extensions that asktty replaces, put into our terms. Their files are only ever read.

mod files;
mod geoqiao;
mod pi9;
mod qmahyar;
mod rpiv;

use serde_json::{Value, json};

use super::file::Layer;
use crate::dialect::Dialect;
use files::layer;

pub use files::pi_agent_dir;
pub use pi9::Pi9Timeout;

/// Lowest first. `trusts_project` is pi's own word on the working directory.
pub fn inherited_layers(dialect: Dialect, trusts_project: bool) -> Vec<Layer> {
    let mut layers = vec![layer("the dialect", defaults_of(dialect))];
    layers.extend(geoqiao::layers());
    layers.extend(rpiv::layers());
    layers.extend(qmahyar::layers(trusts_project));
    layers.extend(pi9::layers());
    layers
}

/// Where a tool's defaults differ from ours.
fn defaults_of(dialect: Dialect) -> Value {
    let mut defaults = json!({
        "pi": {"rewrite": matches!(dialect, Dialect::Native | Dialect::Pi9)},
    });
    let cancels_at_one_esc = matches!(
        dialect,
        Dialect::Geoqiao | Dialect::Pi9 | Dialect::Qmahyar | Dialect::Rpiv
    );
    if cancels_at_one_esc {
        defaults["confirm_cancel"] = json!("dirty");
    }
    if dialect == Dialect::Qmahyar {
        defaults["keys"] = json!({"list": {"option_note": "n", "question_note": ["c", "N"]}});
    }
    if dialect == Dialect::Geoqiao {
        defaults["pi"]["answer_models"] = json!(geoqiao::ANSWER_MODELS);
    }
    defaults
}
