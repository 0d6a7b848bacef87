#import "/_scholarfolio/body.typ": cv, fonts, render

#set text(font: fonts, lang: cv.language)

#cv.name: #cv.role#cv.comma#cv.affiliation. #cv.interests.join(cv.interests_comma). #cv.direction

#render(cv.body)
