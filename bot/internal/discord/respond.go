package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/jobqueue"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/msg"
)

// What the package itself says to a member.
var (
	saySorry   = msg.New("Sorry, something went wrong on my side. Please try again.")
	sayBusy    = msg.New("I am too busy right now. Please try again in a moment.")
	sayTooSlow = msg.New("Sorry, I was too slow to open the form. Please try again.")
	sayPosting = msg.New("Posting it in the channel…")
)

// An interaction's token lasts for 15 minutes, and the answer must fit in too.
const handlerTimeout = 13 * time.Minute

// firstResponse encodes a response whose data discordgo has no type for, or one that lacks fields.
func firstResponse(kind discordgo.InteractionResponseType, data any, files ...*discordgo.File) rest.Body {
	return rest.Encode(map[string]any{"type": kind, "data": data}, files...)
}

// A deferral is a first response that asks for time. Its kind decides what
// Discord takes for the interaction's original message.
type deferral int

const (
	notDeferred deferral = iota
	privatePlaceholder
	publicPlaceholder
	buttonMessage // the message that holds the button
)

// A responder answers one interaction, and defers it if the answer is slow.
type responder struct {
	*Client
	in           Interaction
	appID, token string

	deferAt      time.Time
	timer        *time.Timer
	timerOutcome chan deferral // gets a value once the timer has fired
	deferral     deferral
}

func (in *intake) interactionCreated(w *interactionData) {
	event, ok := in.toInteraction(w)
	if repeat, _ := in.seenInteractions.ContainsOrAdd(event.ID, struct{}{}); repeat || !ok || w.ID == "" {
		return
	}
	r := &responder{Client: in.Client, in: event, appID: w.AppID, token: url.PathEscape(w.Token)}
	task := newTask(event.User, event.ID)
	if w.Type == discordgo.InteractionApplicationCommandAutocomplete {
		task.Run = func(ctx context.Context) { r.suggest(ctx, w.Data.Options) }
	} else {
		r.startTimer() // now, however long the interaction waits for a worker
		decided := in.addPending(event, in.interactions)
		task.Run = func(ctx context.Context) {
			response := r.decide(ctx, in.handler)
			decided()
			r.answer(ctx, response)
		}
		task.Dropped = func() {
			decided()
			in.background.Add(jobqueue.Task{
				Owner: task.Owner, Subject: task.Subject,
				Run:     func(ctx context.Context) { r.answer(ctx, r.say(sayBusy)) },
				Dropped: func() { r.timer.Stop() },
			})
		}
	}
	if !in.interactions.Add(task) {
		in.dropped.Add(1)
	}
}

func (r *responder) say(text msg.Text) Response { return Private(text.In(r.in.Language)) }

func (r *responder) startTimer() {
	r.deferAt, r.timerOutcome = time.Now().Add(r.pace.Defer), make(chan deferral, 1)
	r.timer = time.AfterFunc(r.pace.Defer, func() {
		// Neither kind gives away an answer that turns out to be private.
		kind := privatePlaceholder
		if r.in.Kind == ButtonPress {
			kind = buttonMessage
		}
		// It must go out even during a shutdown, and the callback bounds its time.
		r.timerOutcome <- r.sendDeferral(context.Background(), kind)
	})
}

// sendDeferral returns kind unless Discord refuses. A deferral that got no answer
// counts, since it may have arrived, and it is too late for another.
func (r *responder) sendDeferral(ctx context.Context, kind deferral) deferral {
	payload := discordgo.InteractionResponse{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	switch kind {
	case privatePlaceholder:
		payload.Data = &discordgo.InteractionResponseData{Flags: discordgo.MessageFlagsEphemeral}
	case buttonMessage:
		payload.Type = discordgo.InteractionResponseDeferredMessageUpdate
	}
	if rest.Refused(r.callback(ctx, rest.Encode(payload))) {
		return notDeferred
	}
	return kind
}

func (r *responder) decide(ctx context.Context, h Handler) (response Response) {
	ctx, cancel := context.WithTimeout(ctx, handlerTimeout)
	defer cancel()
	response = r.say(saySorry) // returned after a panic
	defer jobqueue.RecoverAndLog(r.log, "an interaction")
	decided, err := h.Interaction(ctx, r.in)
	switch {
	case errors.Is(err, ErrBusy):
		return r.say(sayBusy)
	case err != nil:
		r.log.Error("could not handle an interaction", "interaction", r.in.ID, "err", err)
		return response
	}
	return decided
}

// answer sends a response. If Discord will not take it, the member gets its
// words alone, or failing that an apology.
func (r *responder) answer(ctx context.Context, response Response) {
	if !r.timer.Stop() {
		r.deferral = <-r.timerOutcome
	}
	if !r.in.Bot.Has(AttachFiles) {
		response.Files = nil
	}
	err := r.send(ctx, response)
	if len(response.Files) > 0 && response.Content != "" && mayBeAboutFiles(err) {
		r.log.Info("an answer with files failed; sending its words", "interaction", r.in.ID, "err", err)
		response.Files = nil
		err = r.send(ctx, response)
	}
	if err == nil {
		r.answers.Add(1)
		return
	}
	r.log.Error("could not answer an interaction", "interaction", r.in.ID, "err", err)
	if rest.Refused(err) && !rest.HasCode(err, discordgo.ErrCodeUnknownInteraction) {
		_ = r.send(ctx, r.say(saySorry)) // there is nothing more to try
	}
}

// fittingDeferral returns the deferral whose original message the response could fill.
func (r *responder) fittingDeferral(response Response) deferral {
	switch {
	case response.Replace && r.in.Kind != MessageCommand && r.in.Message.ID != "":
		return buttonMessage
	case response.Public:
		return publicPlaceholder
	}
	return privatePlaceholder
}

func (r *responder) send(ctx context.Context, response Response) error {
	if r.deferral == notDeferred {
		return r.sendFirst(ctx, response)
	}
	if response.Form != nil {
		response = r.say(sayTooSlow)
	}
	switch fits := r.deferral == r.fittingDeferral(response); {
	case !fits && r.deferral == buttonMessage:
		return r.followUp(ctx, response)
	case !fits && response.Public:
		return r.sendBesidePlaceholder(ctx, response)
	}
	return r.editOriginal(ctx, response.Post)
}

// sendFirst answers an interaction that has not been deferred.
func (r *responder) sendFirst(ctx context.Context, response Response) error {
	if response.Form != nil {
		return r.callback(ctx, firstResponse(discordgo.InteractionResponseModal, response.Form.payload()))
	}
	kind, payload := discordgo.InteractionResponseChannelMessageWithSource, response.payload()
	fitting := r.fittingDeferral(response)
	if fitting == buttonMessage {
		kind, payload = discordgo.InteractionResponseUpdateMessage, response.editPayload()
	}
	body := firstResponse(kind, payload, response.uploads()...)
	if len(response.Files) == 0 {
		return r.callback(ctx, body)
	}

	// On a slow uplink, files may take longer than Discord waits for a first
	// response. Then a deferral goes instead, and they follow with no such limit.
	upload, cancel := context.WithCancel(ctx)
	defer cancel()
	defer time.AfterFunc(max(time.Until(r.deferAt), r.pace.Defer/3), cancel).Stop()
	err := r.postCallback(upload, rest.Request{Body: body})
	if err == nil || rest.Refused(err) {
		return err
	}
	if r.deferral = r.sendDeferral(ctx, fitting); r.deferral == notDeferred {
		return err
	}
	return r.editOriginal(ctx, response.Post)
}

// callback sends a small first response. One that hangs is sent again within
// Discord's three seconds, which is safe because Discord takes only one.
func (r *responder) callback(ctx context.Context, body rest.Body) error {
	return r.postCallback(ctx, rest.Request{Body: body, FirstTimeout: min(r.pace.Defer*3/4, r.pace.Timeout)})
}

func (r *responder) postCallback(ctx context.Context, req rest.Request) error {
	ctx, cancel := context.WithTimeout(ctx, 2*r.pace.Timeout)
	defer cancel()
	req.Method, req.Path = http.MethodPost, "/interactions/"+string(r.in.ID)+"/"+r.token+"/callback"
	if err := r.rest.Do(ctx, req); !rest.HasCode(err, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged) {
		return err
	}
	return nil
}

// sendBesidePlaceholder answers in public after a private deferral.
func (r *responder) sendBesidePlaceholder(ctx context.Context, response Response) error {
	// A follow-up would fill a placeholder that is still waiting, and stay private.
	if err := r.editOriginal(ctx, r.say(sayPosting).Post); err != nil {
		return err
	}
	switch err := r.followUp(ctx, response); {
	case len(response.Files) > 0 && mayBeAboutFiles(err):
		return err
	case err != nil:
		r.log.Warn("could not answer in public; answering privately", "interaction", r.in.ID, "err", err)
		return r.editOriginal(ctx, response.Post)
	}
	if err := r.rest.Do(ctx, rest.Request{Method: http.MethodDelete, Path: r.originalPath()}); err != nil && !errors.Is(err, ErrGone) {
		r.log.Warn("could not remove a placeholder", "interaction", r.in.ID, "err", err)
	}
	return nil
}

func (r *responder) webhookPath() string  { return "/webhooks/" + r.appID + "/" + r.token }
func (r *responder) originalPath() string { return r.webhookPath() + "/messages/@original" }

func (r *responder) editOriginal(ctx context.Context, p Post) error {
	return r.rest.Do(ctx, rest.Request{Method: http.MethodPatch, Path: r.originalPath(), Body: rest.Encode(p.editPayload(), p.uploads()...)})
}

// followUp sends a further message. Those take no nonce, so after a lost answer
// it is sent again only if the channel shows that it did not arrive.
func (r *responder) followUp(ctx context.Context, response Response) error {
	return r.rest.Do(ctx, rest.Request{
		Method: http.MethodPost, Path: r.webhookPath(), Body: rest.Encode(response.payload(), response.uploads()...),
		Arrived: func(ctx context.Context) (bool, error) {
			if !response.Public || !r.in.Installed {
				return false, errors.ErrUnsupported
			}
			_, found, err := r.findInHistory(ctx, r.in.Channel, r.in.ID, maxHistoryPages, func(p Message) bool {
				return p.interaction == r.in.ID || p.interaction == "" && p.Content == response.Content
			})
			return found, err
		},
	})
}
