/** How long background work may keep the worker from requests, in wall milliseconds. */
const LONGEST_STRETCH = 8;

let stretchBegan = 0;
let pause: Promise<void> | undefined;

/** Background work calls this often. Now and then it lets the requests and timers that are waiting go first. */
export function giveWay(): Promise<void> | void {
  if (!pause && performance.now() - stretchBegan < LONGEST_STRETCH) return;
  // A timeout would idle for 4 ms each time.
  return (pause ??= new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      port1.close();
      pause = undefined;
      stretchBegan = performance.now();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  }));
}
