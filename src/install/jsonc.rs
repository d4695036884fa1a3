//! Changes a JSON file, which may have comments, in only the places that differ.

use std::path::PathBuf;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};

use super::{Change, read};

pub type Object = Map<String, Value>;

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn change(
    path: PathBuf,
    edit: impl FnOnce(&mut Object) -> Result<(), String>,
) -> Result<Change, String> {
    let before = read(&path)?;
    let edited = edited(before.as_deref().unwrap_or(""), edit)
        .map_err(|problem| super::refusal(&path, &problem))?;
    Ok(Change {
        path,
        after: edited.or(before.clone()),
        before,
        is_ours: false,
    })
}

fn parse(text: &str) -> Result<(CstRootNode, Object), String> {
    let root = CstRootNode::parse(text, &SYNTAX).map_err(|error| error.to_string())?;
    match root.value().map(|value| value.to_serde_value()) {
        None => Ok((root, Object::new())),
        Some(Some(Value::Object(object))) => Ok((root, object)),
        Some(_) => Err("wanted a JSON object".to_owned()),
    }
}

/// `None` if the edit changes nothing.
fn edited(
    text: &str,
    edit: impl FnOnce(&mut Object) -> Result<(), String>,
) -> Result<Option<String>, String> {
    let body = text.trim_start_matches('\u{feff}');
    let (root, before) = parse(body)?;
    let mut after = before.clone();
    edit(&mut after)?;
    if after == before {
        return Ok(None);
    }
    let object = root.object_value_or_set();
    // A section that is now empty stays for the sake of its comments.
    for key in before.keys() {
        if object
            .object_value(key)
            .is_some_and(|section| section.children().iter().any(CstNode::is_comment))
        {
            after.entry(key).or_insert_with(|| Object::new().into());
        }
    }
    patch_object(&object, &before, &after);
    let patched = root.to_string();
    if parse(&patched)?.1 != after {
        return Err("a key that has to change is there twice".to_owned());
    }
    Ok(Some(format!(
        "{}{patched}",
        &text[..text.len() - body.len()]
    )))
}

fn patch_object(object: &CstObject, before: &Object, after: &Object) {
    for (key, value) in after {
        match object.get(key).zip(before.get(key)) {
            None => drop(object.append(key, input(value))),
            Some((property, old))
                if property
                    .value()
                    .is_some_and(|node| patch_within(&node, old, value)) => {}
            Some((property, _)) => property.set_value(input(value)),
        }
    }
    before
        .keys()
        .filter(|key| !after.contains_key(*key))
        .filter_map(|key| object.get(key))
        .for_each(|gone| gone.remove());
}

/// False if the node has to be replaced as a whole.
fn patch_within(node: &CstNode, before: &Value, after: &Value) -> bool {
    match (before, after) {
        _ if before == after => true,
        (Value::Object(before), Value::Object(after)) => node
            .as_object()
            .inspect(|object| patch_object(object, before, after))
            .is_some(),
        (Value::Array(before), Value::Array(after)) if after.iter().all(Value::is_object) => node
            .as_array()
            .inspect(|array| patch_array(array, before, after))
            .is_some(),
        _ => false,
    }
}

fn patch_array(array: &CstArray, before: &[Value], after: &[Value]) {
    let (mut wanted, mut surplus) = (
        after.iter().peekable(),
        before.len().saturating_sub(after.len()),
    );
    for (node, old) in array.elements().into_iter().zip(before) {
        match wanted.next_if(|new| *new == old || surplus == 0) {
            Some(new) if patch_within(&node, old, new) => {}
            Some(new) => {
                array.insert(node.element_index().unwrap_or(0), input(new));
                node.remove();
            }
            None => {
                surplus -= 1;
                node.remove();
            }
        }
    }
    wanted.for_each(|new| drop(array.append(input(new))));
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(object) => CstInputValue::Object(
            object
                .iter()
                .map(|(key, value)| (key.clone(), input(value)))
                .collect(),
        ),
    }
}

/// Edits the object under a key. It is made if need be, and removed if the edit empties it.
pub fn within(
    parent: &mut Object,
    key: &str,
    edit: impl FnOnce(&mut Object) -> Result<(), String>,
) -> Result<(), String> {
    let before = match parent.get(key) {
        None | Some(Value::Null) => Object::new(),
        Some(Value::Object(object)) => object.clone(),
        Some(_) => return Err(format!("`{key}`: wanted an object")),
    };
    let mut after = before.clone();
    edit(&mut after)?;
    if after != before {
        drop(if after.is_empty() {
            parent.shift_remove(key)
        } else {
            parent.insert(key.to_owned(), after.into())
        });
    }
    Ok(())
}
