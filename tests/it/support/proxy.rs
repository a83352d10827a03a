//! A TCP proxy that stalls connections or cuts them at a chosen moment.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    None,
    /// Bytes wait until the fault is lifted.
    Stall,
    /// Once: a request that holds these bytes gets through, and the connection is cut when its answer begins.
    LoseAnswerTo(Vec<u8>),
}

pub struct Proxy {
    pub address: SocketAddr,
    fault: watch::Sender<Fault>,
}

impl Proxy {
    pub async fn to(target: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), fault: watch::Sender::new(Fault::None) };
        let fault = proxy.fault.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, target, fault.clone()));
            }
        });
        proxy
    }

    pub fn set(&self, fault: Fault) {
        self.fault.send_replace(fault);
    }

    /// A fault that strikes once is lifted when it has.
    pub fn is_clear(&self) -> bool {
        *self.fault.borrow() == Fault::None
    }
}

async fn relay(mut client: TcpStream, target: SocketAddr, fault: watch::Sender<Fault>) -> std::io::Result<()> {
    let mut server = TcpStream::connect(target).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
    let is_doomed = Arc::new(AtomicBool::new(false));
    let pass_stall = async || drop(fault.subscribe().wait_for(|fault| *fault != Fault::Stall).await);
    let upstream = async {
        let mut buffer = vec![0; 65536];
        while let length @ 1.. = from_client.read(&mut buffer).await? {
            pass_stall().await;
            fault.send_if_modified(|fault| {
                let strikes = matches!(fault, Fault::LoseAnswerTo(mark) if buffer[..length].windows(mark.len()).any(|bytes| bytes == *mark));
                if strikes {
                    is_doomed.store(true, Ordering::SeqCst);
                    *fault = Fault::None;
                }
                strikes
            });
            to_server.write_all(&buffer[..length]).await?;
        }
        Ok(())
    };
    let downstream = async {
        let mut buffer = vec![0; 65536];
        while let length @ 1.. = from_server.read(&mut buffer).await?
            && !is_doomed.load(Ordering::SeqCst)
        {
            pass_stall().await;
            to_client.write_all(&buffer[..length]).await?;
        }
        Ok(())
    };
    tokio::select! {
        ended = upstream => ended,
        ended = downstream => ended,
    }
}
