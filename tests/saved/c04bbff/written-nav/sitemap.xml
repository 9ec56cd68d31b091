<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by topictree. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://example.org/</loc>
  </url>
  <url>
    <loc>https://example.org/beans/</loc>
    <lastmod>2024-05-01</lastmod>
  </url>
  <url>
    <loc>https://example.org/canes/</loc>
  </url>
  <url>
    <loc>https://example.org/crops/</loc>
  </url>
  <url>
    <loc>https://example.org/dibber/</loc>
  </url>
  <url>
    <loc>https://example.org/hoe/</loc>
  </url>
  <url>
    <loc>https://example.org/kale/</loc>
  </url>
  <url>
    <loc>https://example.org/leeks/</loc>
  </url>
  <url>
    <loc>https://example.org/rules/</loc>
  </url>
  <url>
    <loc>https://example.org/tools/</loc>
  </url>
</urlset>
