//! A slow link for datagrams, on loopback. It buffers without limit, as the one for bytes does.

use std::collections::VecDeque;
use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::contestant::Link;

/// What IPv4 and UDP add to a datagram.
const HEADER_BYTES: usize = 28;

pub struct UdpRelay {
    /// Where the client sends to.
    pub port: u16,
    is_over: Arc<AtomicBool>,
}

struct Datagram {
    arrives: Instant,
    bytes: Vec<u8>,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

fn deliver(queue: &mut VecDeque<Datagram>, socket: &UdpSocket) {
    let arrived = queue.partition_point(|datagram| datagram.arrives <= Instant::now());
    for datagram in queue.drain(..arrived) {
        // The other end may have gone.
        let _ = socket.send(&datagram.bytes);
    }
}

fn relay(client: &UdpSocket, server: &UdpSocket, link: Link, is_over: &AtomicBool) {
    let mut to_server = VecDeque::new();
    let mut to_client = VecDeque::new();
    let mut free_at = Instant::now();
    let mut buffer = [0; 2048];
    while !is_over.load(Ordering::Relaxed) {
        while let Ok((count, address)) = client.recv_from(&mut buffer) {
            client.connect(address).unwrap();
            to_server.push_back(Datagram {
                arrives: Instant::now() + link.round_trip / 2,
                bytes: buffer[..count].to_vec(),
            });
        }
        while let Ok(count) = server.recv(&mut buffer) {
            let time = Duration::from_secs_f64((count + HEADER_BYTES) as f64 / link.rate);
            free_at = free_at.max(Instant::now()) + time;
            to_client.push_back(Datagram {
                arrives: free_at + link.round_trip / 2,
                bytes: buffer[..count].to_vec(),
            });
        }
        deliver(&mut to_server, server);
        deliver(&mut to_client, client);
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl UdpRelay {
    pub fn start(server_port: u16, link: Link) -> Self {
        let client = socket();
        let server = socket();
        server.connect(("127.0.0.1", server_port)).unwrap();
        let port = client.local_addr().unwrap().port();
        let is_over = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_over);
        std::thread::spawn(move || relay(&client, &server, link, &flag));
        Self { port, is_over }
    }
}

impl Drop for UdpRelay {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}
