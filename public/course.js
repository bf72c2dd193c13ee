const lab = document.querySelector('#exercise');
const output = document.querySelector('#result');

function show({ passed, total, complete, solutionsShown }) {
  const helped = solutionsShown.length > 0 ? `, ${solutionsShown.length} with the solution shown` : '';
  output.value = `${complete ? 'Finished: ' : ''}${passed.length} of ${total} passed${helped}.`;
}

// A real course would send these to its own server.
lab.addEventListener('ready', (event) => show(event.detail));
lab.addEventListener('step-completed', (event) => show(event.detail));

document.querySelector('#look').addEventListener('click', () => lab.run('kubectl get pods -n agents -o wide'));
document.querySelector('#reset').addEventListener('click', () => {
  void lab
    .reset()
    .then(() => lab.getResult())
    .then(show);
});
