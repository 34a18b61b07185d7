package io.staffa.benchmarks.wide;

import static io.staffa.benchmarks.wide.Query.COUNT;
import static io.staffa.benchmarks.wide.Query.named;
import static io.staffa.format.Filter.and;
import static io.staffa.format.Filter.between;
import static io.staffa.format.Filter.equal;
import static io.staffa.format.Filter.greater;
import static io.staffa.format.Filter.in;
import static io.staffa.format.Filter.like;
import static io.staffa.format.Filter.not;
import static io.staffa.format.Filter.notEqual;
import static io.staffa.format.Filter.or;
import static io.staffa.reader.Aggregate.avg;
import static io.staffa.reader.Aggregate.countDistinct;
import static io.staffa.reader.Aggregate.max;
import static io.staffa.reader.Aggregate.min;
import static io.staffa.reader.Aggregate.quantileDisc;
import static io.staffa.reader.Aggregate.sum;

import io.staffa.format.Filter;
import io.staffa.reader.Aggregate;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** What an analyst might ask of the web log. */
final class WebLogQueries {
    private static final Aggregate USERS = countDistinct("user_id").as("users");
    private static final Filter SEARCHED = notEqual("phrase", "");
    private static final Filter IN_CAMPAIGN = notEqual("campaign", 0);
    /** A word of the log's language, which is in about 5% of the URLs. */
    private static final String WORD = "%lomi%";

    private WebLogQueries() {}

    static List<Query> all() {
        return Stream.of(totals(), groups(), searches(), rankings(), oneSite())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Query> totals() {
        return List.of(
                named("count").compute(COUNT),
                named("count-campaign").where(IN_CAMPAIGN).compute(COUNT),
                named("sums").compute(sum("bytes_sent"), avg("width"), avg("load_seconds")),
                named("mean-id").compute(avg("user_id")),
                named("time-span").compute(min("viewed_at"), max("viewed_at")),
                named("errors")
                        .where(and(in("status", 404, 500), greater("load_seconds", 0.5)))
                        .compute(COUNT, sum("bytes_sent")),
                named("distinct-users").compute(USERS),
                named("distinct-phrases").compute(countDistinct("phrase")),
                named("median-load").compute(quantileDisc("load_seconds", 0.5)));
    }

    private static List<Query> groups() {
        return List.of(
                named("campaigns")
                        .where(IN_CAMPAIGN)
                        .groupBy("campaign")
                        .compute(COUNT)
                        .orderBy("n DESC"),
                named("days").groupBy("view_day").compute(COUNT, sum("bytes_sent"), avg("load_seconds")),
                named("region-users").groupBy("region").top(USERS),
                named("region-summary").groupBy("region").top(COUNT, sum("campaign"), avg("width"), USERS),
                named("screen-users").groupBy("browser", "width").top(USERS),
                named("browser-p95").groupBy("browser").compute(quantileDisc("bytes_sent", 0.95)),
                named("top-sites").groupBy("site").top(COUNT, avg("bytes_sent")),
                named("top-phrases").where(SEARCHED).groupBy("phrase").top(COUNT),
                named("phrase-users").where(SEARCHED).groupBy("phrase").top(USERS),
                named("top-users").groupBy("user_id").top(COUNT),
                named("user-phrases").groupBy("user_id", "phrase").top(COUNT),
                named("first-users").groupBy("user_id").compute(COUNT).limit(10),
                named("user-days").groupBy("user_id", "view_day").top(COUNT, sum("bytes_sent"), avg("width")),
                named("top-urls").groupBy("url").top(COUNT),
                named("top-titles").groupBy("title").top(COUNT),
                named("top-referrers")
                        .where(notEqual("referrer", ""))
                        .groupBy("referrer")
                        .top(COUNT, min("title")));
    }

    private static List<Query> searches() {
        return List.of(
                named("one-user")
                        .where(equal("user_id", WebLog.KNOWN_USER))
                        .select("viewed_at", "url")
                        .orderBy("viewed_at, url")
                        .limit(100),
                named("one-request")
                        .where(equal("request_id", WebLog.KNOWN_REQUEST))
                        .select("viewed_at", "user_id", "url"),
                named("url-word").where(like("url", WORD)).compute(COUNT),
                named("url-prefix")
                        .where(like("url", "https://www.kakaka.example/shop/%"))
                        .compute(COUNT),
                named("either-word")
                        .where(or(like("title", WORD), like("referrer", WORD)))
                        .compute(COUNT),
                named("word-phrases")
                        .where(and(like("url", WORD), SEARCHED))
                        .groupBy("phrase")
                        .top(COUNT, min("url")),
                named("title-phrases")
                        .where(and(like("title", WORD), not(like("url", "%/news/%")), SEARCHED))
                        .groupBy("phrase")
                        .top(COUNT, min("url"), min("title"), USERS));
    }

    private static List<Query> rankings() {
        return List.of(
                named("earliest-rows")
                        .where(like("url", WORD))
                        .orderBy("viewed_at, request_id")
                        .limit(10),
                named("latest-phrases")
                        .where(SEARCHED)
                        .select("phrase", "viewed_at")
                        .orderBy("viewed_at DESC, phrase")
                        .limit(10),
                named("first-phrases")
                        .where(SEARCHED)
                        .select("phrase")
                        .orderBy("phrase")
                        .limit(10),
                named("slowest-pages")
                        .select("url", "load_seconds")
                        .orderBy("load_seconds DESC, url")
                        .limit(100));
    }

    private static List<Query> oneSite() {
        Filter week = and(equal("site", 0), between("view_day", LocalDate.of(2025, 3, 10), LocalDate.of(2025, 3, 16)));
        return List.of(
                named("site-urls")
                        .where(and(week, equal("status", 200)))
                        .groupBy("url")
                        .top(COUNT),
                named("site-titles").where(week).groupBy("title").top(COUNT),
                named("site-sources")
                        .where(week)
                        .groupBy("campaign", "browser", "referrer")
                        .top(COUNT),
                named("site-days")
                        .where(and(week, in("width", 360, 390, 412)))
                        .groupBy("view_day")
                        .compute(COUNT, USERS));
    }
}
