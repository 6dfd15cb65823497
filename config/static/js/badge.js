// Shows how many games are waiting on the installed app's icon.

navigator.setAppBadge?.(Number(document.body.dataset.badge)).catch(() => {});
