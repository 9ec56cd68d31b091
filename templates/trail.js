// An app shows its next page without loading it, and the BreadcrumbList in the head would then be the wrong one.
(() => {
  const currentPage = () => location.pathname.replace(/(\/index)?(\.html?)?\/?$/, "");
  const firstPage = currentPage();
  const observer = new MutationObserver(() => {
    if (currentPage() !== firstPage) {
      document.querySelector('script[data-topictree="jsonld"]')?.remove();
      observer.disconnect();
    }
  });
  observer.observe(document.documentElement, { childList: true, characterData: true, subtree: true });
})();
