"""Time series: from (time, channel) to rest, drift, period k, quasi-periodicity or chaos."""
