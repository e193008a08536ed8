package web_test

import (
	"net/http"
	"net/url"
	"testing"
)

// FuzzForms sends a host's form to one of her pages. Whatever is in it, it is never the server's fault.
func FuzzForms(f *testing.F) {
	for _, seed := range [][2]string{
		{"entry", "do=sheets&round=1&1.us=21&1.them=x&1.buncos=p1,p9"},
		{"pad/1", "do=tap&table=1&round=1&version=1&team=0&key=bunco"},
		{"reseat", "do=plan&plan=p1,p2,,p4%3B,,,&a=@1.0&b=@2.9"},
		{"import", "do=read-list&text=Ann%0ABea,+bea@example.org"},
		{"import", `do=import&save=&draft={"Rows":[{},null],"Unsure":9}&column=name`},
		{"money", "do=pot&buy_in=1,234.5&prize=wins&amounts=50%25,-1"},
		{"invitation", "do=set-invitation&date=2027-02-30&time=25:00&zone=Mars"},
		{"house-rules", "do=rules&goal=0&round_time=1e9&target_order=1+1"},
		{"door", "do=sell&amount=5&places=99999999999&method=cash"},
		{"people", "do=add-player&name=Ann+%26+Bea&then=../.."},
		{"paste", "do=paste&text=Ann:+4+4+2&pasted.html=<p>"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, page, form string) {
		h := newSite(t).tallying("")
		// A redirect that a form asks for is not followed.
		h.host.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		fields, _ := url.ParseQuery(form)
		if got := h.host.request(http.MethodPost, (&url.URL{Path: h.page(page)}).EscapedPath(), fields); got.status >= http.StatusInternalServerError {
			t.Errorf("got %d", got.status)
		}
	})
}
