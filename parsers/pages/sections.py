"""The section listings of engines that have not been run live."""

from parsers.pages.listings import Layout

SECTIONS = {
    "xenforo": Layout(
        frame=".structItemContainer",
        row=".structItem--thread:not(:has(.structItem-status--redirect))",
        title=".structItem-title a[href*='threads/']",
        row_id=r"threads/(?:[^/]*\.)?(\d+)/",
        next_page="a.pageNav-jump--next",
        replies=".structItem-cell--meta dd",
        latest=".structItem-latestDate",
        pinned=".structItem-status--sticky",
    ),
    "jcink": Layout(
        frame="#topic-list:not(:has(a[href*='showtopic=']))",
        row=".topic-row",
        title="a[href*='showtopic=']:not([href*='view='], [href*='st='])",
        row_id=r"showtopic=(\d+)",
        next_page=".pagination_current + a",
        replies="a[href*=who_posted]",
        pinned=".pinned-prefix, #pinned_topics ~ *:not(#forum_topics ~ *)",
    ),
    "invision": Layout(
        frame="[data-tableid=topics]:not(:has(a[href*='topic/']))",
        row="[data-tableid=topics] [data-rowid]",
        title="h4 a[href*='topic/']",
        row_id=r"topic/(\d+)",
        next_page="link[rel=next]",
        replies=".ipsDataItem_stats_number, .ipsData__stats-icon",
        latest=".ipsDataItem_lastPoster time, .ipsData__last time",
        pinned=".fa-thumb-tack, .fa-thumbtack",
    ),
    "vbulletin": Layout(  # versions 3 and 4
        frame="#threadslist, #threadlist",
        row="tr:has(> [id^=td_threadtitle_]), li.threadbit:not(.moved)",
        title="[id^=thread_title_]",
        row_id=r"thread_title_(\d+)",
        next_page="a[rel=next]",
        replies="a[href*=whoposted]",
        latest="a[href*='#post']",
        pinned="img[src*=sticky], #stickies > li",
    ),
}
