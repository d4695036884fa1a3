//! Asks a form by the route that was named, and returns its end.

use std::io;
use std::ops::ControlFlow::Break;

use super::choice::{Caller, Destination, Route};
use super::elsewhere;
use super::here::{Display, ask_here};
use super::popup::Popup;
use super::stderr::warn;
use crate::answers::Response;
use crate::driver::{Completed, Content, OpenForm};
use crate::frontend::{Awaited, keep_open_until};
use crate::store::{Store, StoreOptions};

/// Without store options, a form that is asked on this terminal stays off the channel.
pub fn deliver(
    mut open: OpenForm,
    mut content: Content,
    route: Route,
    store_options: Option<StoreOptions>,
    popup: Popup,
) -> Completed {
    if let Err(error) = open.listen_for_signals() {
        return open.end_unasked(content.form, Response::unavailable(error.to_string()));
    }
    // Only `choose` streams its options in. For any other form, this returns at once.
    if let Break(response) = keep_open_until(&mut open, &mut content, Awaited::FirstOptions) {
        return open.end_unasked(content.form, *response);
    }
    match route.destination(Caller::Script, &content.config) {
        Ok(destination) => deliver_to(open, content, destination, store_options, popup),
        Err(reason) => open.end_unasked(content.form, Response::unavailable(reason)),
    }
}

/// As `deliver`, for a caller that has found where its route leads.
pub fn deliver_to(
    mut open: OpenForm,
    content: Content,
    destination: Destination,
    store_options: Option<StoreOptions>,
    popup: Popup,
) -> Completed {
    if let Err(error) = open.listen_for_signals() {
        return open.end_unasked(content.form, Response::unavailable(error.to_string()));
    }
    if let Destination::Here(display) = destination {
        return deliver_here(open, content, display, store_options);
    }
    let store_options = store_options.unwrap_or_default();
    deliver_elsewhere(open, content, destination, store_options, popup)
}

fn deliver_here(
    mut open: OpenForm,
    content: Content,
    display: Display,
    store_options: Option<StoreOptions>,
) -> Completed {
    let Some(options) = store_options else {
        return ask_here(open, content, display, None);
    };
    let stored = Store::locate().and_then(|store| open.put_in(store, &content, options));
    if let Err(error) = &stored
        && error.kind() == io::ErrorKind::AlreadyExists
    {
        let response = Response::unavailable(format!("the form can't be resumed: {error}"));
        return open.end_unasked(content.form, response);
    }
    let completed = ask_here(open, content, display, None);
    // A warning would have spoilt the dialog, so it comes afterwards.
    match stored {
        Ok(server) => warn(server.trouble().as_slice()),
        Err(error) => warn(&[format!("nothing is stored: {error}")]),
    }
    completed
}

fn deliver_elsewhere(
    mut open: OpenForm,
    mut content: Content,
    destination: Destination,
    options: StoreOptions,
    popup: Popup,
) -> Completed {
    // Only a whole form can go on the channel.
    if let Break(response) = keep_open_until(&mut open, &mut content, Awaited::AllOptions) {
        return open.end_unasked(content.form, *response);
    }
    match elsewhere::put_on_channel(&mut open, &content, Some(&destination), options) {
        Ok(listing) => elsewhere::wait_for_end(open, content, &listing, Some(destination), popup),
        Err(reason) => open.end_unasked(content.form, Response::unavailable(reason)),
    }
}
