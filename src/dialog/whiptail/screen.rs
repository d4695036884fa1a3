//! A box as a screen.

use std::time::Instant;

use super::request::BoxRequest;
use super::state::OpenBox;
use crate::config::Config;
use crate::dialog::basics::{Basics, Effect};
use crate::dialog::screen::Screen;
use crate::input::{Event, Key};
use crate::render::Size;
use crate::view::{Space, View};

#[derive(Debug)]
pub struct BoxScreen {
    basics: Basics,
    pub shown: OpenBox,
}

impl BoxScreen {
    pub fn new(request: BoxRequest, config: Config, screen: Size) -> Self {
        Self {
            shown: OpenBox::new(request, &config.locale, screen),
            basics: Basics::new(config),
        }
    }

    fn press(&mut self, key: Key) {
        if key == Key::ctrl('l') {
            self.basics.push(Effect::Repaint);
        } else {
            self.shown.press(key, self.basics.keys());
        }
    }
}

impl Screen for BoxScreen {
    fn basics(&self) -> &Basics {
        &self.basics
    }

    fn basics_mut(&mut self) -> &mut Basics {
        &mut self.basics
    }

    fn handle(&mut self, event: &Event) {
        if event.is_input() {
            self.basics.begin_input();
        }
        match event {
            Event::Key(key) | Event::Repeat(key) => self.press(key.as_legacy()),
            Event::Paste(text) => self.shown.paste(text),
            Event::Mouse(mouse) => self.shown.point(*mouse),
            Event::Warning(warning) => self.basics.say(warning.locale_key(), ""),
            Event::Unescape | Event::Reply(_) => {}
        }
        if self.shown.ending().is_some() {
            self.basics.close();
        }
    }

    fn draw(&mut self, view: &mut View, space: Space, now: Instant) {
        let mut canvas = view.canvas(&self.basics.config, space, now);
        let notice = self.basics.notice_lines(canvas.brush);
        self.shown.draw(&mut canvas, &notice);
    }

    fn takes_keys(&self) -> bool {
        !self.shown.buttons.is_empty()
    }

    fn leaves_no_trace(&self) -> bool {
        true
    }
}
