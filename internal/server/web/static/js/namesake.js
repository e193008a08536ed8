// The question answers a form. This makes Back to it load that form, where the browser would show an error.
history.replaceState(history.state, "", location.href);
