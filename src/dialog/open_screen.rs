//! The screens that there are.

use super::form::{Answering, FormScreen};
use super::inbox::InboxScreen;
use super::screen::Screen;
use super::settings::SettingsScreen;
use super::whiptail::BoxScreen;

#[derive(Debug)]
pub enum OpenScreen {
    Form(Box<FormScreen>),
    Review(Box<dyn Answering>),
    Settings(Box<SettingsScreen>),
    Inbox(Box<InboxScreen>),
    Whiptail(Box<BoxScreen>),
}

impl OpenScreen {
    pub fn get(&self) -> &dyn Screen {
        match self {
            Self::Form(screen) => screen.as_ref(),
            Self::Review(screen) => screen.as_ref(),
            Self::Settings(screen) => screen.as_ref(),
            Self::Inbox(screen) => screen.as_ref(),
            Self::Whiptail(screen) => screen.as_ref(),
        }
    }

    pub fn get_mut(&mut self) -> &mut dyn Screen {
        match self {
            Self::Form(screen) => screen.as_mut(),
            Self::Review(screen) => screen.as_mut(),
            Self::Settings(screen) => screen.as_mut(),
            Self::Inbox(screen) => screen.as_mut(),
            Self::Whiptail(screen) => screen.as_mut(),
        }
    }

    pub fn answering(&self) -> Option<&dyn Answering> {
        match self {
            Self::Form(screen) => Some(screen.as_ref()),
            Self::Review(screen) => Some(screen.as_ref()),
            Self::Settings(_) | Self::Inbox(_) | Self::Whiptail(_) => None,
        }
    }

    pub fn answering_mut(&mut self) -> Option<&mut dyn Answering> {
        match self {
            Self::Form(screen) => Some(screen.as_mut()),
            Self::Review(screen) => Some(screen.as_mut()),
            Self::Settings(_) | Self::Inbox(_) | Self::Whiptail(_) => None,
        }
    }

    pub fn form(&self) -> Option<&FormScreen> {
        match self {
            Self::Form(screen) => Some(screen),
            _ => None,
        }
    }

    pub fn form_mut(&mut self) -> Option<&mut FormScreen> {
        match self {
            Self::Form(screen) => Some(screen),
            _ => None,
        }
    }
}
