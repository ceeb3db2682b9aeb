//! Keeps a spare copy of unsaved work.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use hoistway_formats::Diagnostic;
use hoistway_sim::building::Building;

use super::abandoned::Abandoned;
use super::spare_copy::{self, Heading};
use super::watch::Stamp;
use crate::editor::{Editor, Version};
use crate::job::guarded;

/// How long edits gather before they are copied.
const DELAY: Duration = Duration::from_secs(1);

enum Order {
    Keep(Building, Heading),
    Forget,
    /// Removes a recovered copy, once this run has one of its own.
    Supersede(Abandoned),
}

enum News {
    Failed(Diagnostic),
    /// Another window has made this file, to ask whether this one has hung.
    Asked(PathBuf),
}

/// Writes on a thread of its own, which goes on if the window hangs or panics.
pub(super) struct Recovery {
    orders: Option<Sender<Order>>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
    kept: Option<Version>,
}

impl Recovery {
    pub(super) fn new(folder: PathBuf, ctx: &egui::Context) -> Self {
        let ((orders, received), (told, news)) = (channel(), channel());
        let copier = Copier { folder, own: None, superseded: Vec::new(), told, ctx: ctx.clone() };
        let thread = std::thread::spawn(move || copier.obey(&received));
        Self { orders: Some(orders), news, thread: Some(thread), kept: None }
    }

    fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            orders.send(order).ok();
        }
    }

    pub(super) fn supersede(&self, abandoned: Abandoned) {
        self.order(Order::Supersede(abandoned));
    }

    /// `stamp` is how the document's file was when the document last agreed with it.
    pub(super) fn follow(&mut self, unsaved: bool, stamp: Option<Stamp>, editor: &mut Editor) {
        let wanted = unsaved.then(|| editor.version());
        if wanted != self.kept {
            self.kept = wanted;
            let origin = editor.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
            let keep =
                Order::Keep(editor.committed().clone(), Heading { title: editor.title(), origin, stamp });
            self.order(if unsaved { keep } else { Order::Forget });
        }
        for news in self.news.try_iter() {
            match news {
                News::Failed(why) => {
                    editor.log.warn(format!("Unsaved work is not being copied for recovery. {why}"))
                }
                News::Asked(question) => drop(fs::remove_file(question)),
            }
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Copier {
    folder: PathBuf,
    own: Option<(PathBuf, File)>,
    superseded: Vec<Abandoned>,
    told: Sender<News>,
    ctx: egui::Context,
}

impl Copier {
    fn obey(mut self, orders: &Receiver<Order>) {
        let mut was_failing = false;
        loop {
            self.pass_on_question();
            let first = match orders.recv_timeout(DELAY) {
                Ok(order) => order,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let due = Instant::now() + DELAY;
            let gathered =
                std::iter::from_fn(|| orders.recv_timeout(due.checked_duration_since(Instant::now())?).ok());
            let mut latest = None;
            for order in std::iter::once(first).chain(gathered) {
                latest = None;
                match order {
                    Order::Keep(building, heading) => latest = Some((building, heading)),
                    Order::Forget => self.forget(),
                    Order::Supersede(old) => self.superseded.push(old),
                }
            }
            if let Some((building, heading)) = latest {
                let failure = guarded(|| self.write(&building, &heading)).flatten().err();
                if !std::mem::replace(&mut was_failing, failure.is_some())
                    && let Some(failure) = failure
                {
                    self.tell(News::Failed(failure));
                }
            }
        }
    }

    fn tell(&self, news: News) {
        self.told.send(news).ok();
        self.ctx.request_repaint();
    }

    /// Only the UI thread can show that it is not hung.
    fn pass_on_question(&self) {
        let question = self.own.as_ref().map(|(copy, _)| spare_copy::question(copy));
        if let Some(question) = question.filter(|question| question.exists()) {
            self.tell(News::Asked(question));
        }
    }

    fn forget(&mut self) {
        self.superseded.drain(..).for_each(Abandoned::discard);
        if let Some((copy, lock)) = self.own.take() {
            spare_copy::remove(&copy, Some(lock));
        }
    }

    fn write(&mut self, building: &Building, heading: &Heading) -> Result<(), Diagnostic> {
        let (copy, _) = match &self.own {
            Some(own) => own,
            None => {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
                let copy = self.folder.join(format!("{now}-{}.ron", std::process::id()));
                let lock = fs::create_dir_all(&self.folder).and_then(|()| spare_copy::lock(&copy));
                let lock =
                    lock.map_err(|error| Diagnostic::error(error.to_string()).in_file(&self.folder))?;
                self.own.insert((copy, lock))
            }
        };
        spare_copy::write(copy, heading, building)?;
        self.superseded.drain(..).for_each(Abandoned::discard);
        Ok(())
    }
}
