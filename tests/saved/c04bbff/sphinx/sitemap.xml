<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by topictree. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://example.org/</loc>
  </url>
  <url>
    <loc>https://example.org/beans.html</loc>
  </url>
  <url>
    <loc>https://example.org/canes.html</loc>
  </url>
</urlset>
